#pragma once

#include <string>
#include <string_view>

namespace redseal::io {

/// Windows programs begin UTF-8 files with it, and Excel needs it.
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

inline std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlanks);
  return first == std::string_view::npos ? std::string_view()
                                         : text.substr(first, text.find_last_not_of(kBlanks) + 1 - first);
}

/// A file name or message as valid UTF-8, for JSON and HTML: each byte that is not UTF-8 becomes `\xNN`.
std::string valid_utf8(std::string_view bytes);

/// The same with control characters as `\xNN` too, so that a name cannot steer a terminal.
std::string printable(std::string_view bytes);

/// Valid UTF-8 that stays text inside an HTML element or a quoted attribute.
std::string escape_html(std::string_view bytes);

/// "1 page", "2 pages".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace redseal::io
