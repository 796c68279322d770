#pragma once

#include <string>
#include <string_view>

namespace redseal::io {

/// A file name or message as valid UTF-8, for JSON and HTML: each byte that is not UTF-8 becomes `\xNN`.
std::string valid_utf8(std::string_view bytes);

/// The same with control characters as `\xNN` too, so that a name cannot steer a terminal.
std::string printable(std::string_view bytes);

/// Valid UTF-8 that stays text inside an HTML element or a quoted attribute.
std::string escape_html(std::string_view bytes);

}  // namespace redseal::io
