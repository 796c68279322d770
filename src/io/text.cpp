#include "io/text.hpp"

#include <fmt/core.h>

#include <boost/locale/utf.hpp>

namespace redseal::io {
namespace {

namespace utf = boost::locale::utf;

bool is_control(utf::code_point point) { return point < 0x20 || (point >= 0x7f && point < 0xa0); }

std::string escape_bytes(std::string_view bytes, bool controls) {
  std::string text;
  text.reserve(bytes.size());
  for (auto at = bytes.begin(); at != bytes.end();) {
    auto next = at;
    const utf::code_point point = utf::utf_traits<char>::decode(next, bytes.end());
    if (point == utf::illegal || point == utf::incomplete || (controls && is_control(point))) {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(*at++));
    } else {
      text.append(at, next);
      at = next;
    }
  }
  return text;
}

}  // namespace

std::string valid_utf8(std::string_view bytes) { return escape_bytes(bytes, false); }

std::string printable(std::string_view bytes) { return escape_bytes(bytes, true); }

std::string escape_html(std::string_view bytes) {
  constexpr std::string_view kMarkup = "&<>\"'";
  constexpr std::string_view kEntities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string html;
  for (const char letter : valid_utf8(bytes)) {
    const std::size_t markup = kMarkup.find(letter);
    html += markup == std::string_view::npos ? std::string_view(&letter, 1) : kEntities[markup];
  }
  return html;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace redseal::io
