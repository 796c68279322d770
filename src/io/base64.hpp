#pragma once

#include <string>

#include "io/files.hpp"

namespace redseal::io {

std::string to_base64(ByteView bytes);
/// Skips line breaks. Throws Error for any other foreign character.
Bytes from_base64(std::string text);

}  // namespace redseal::io
