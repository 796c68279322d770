#pragma once

#include <string_view>
#include <vector>

#include "io/files.hpp"

namespace redseal::io {

/// JPEG 2000 and HEIC files are nested lists of these.
struct Box {
  std::string_view type;
  ByteView content;
};

/// Throws if a box reaches past the end. Bytes after the last box that make no box are ignored.
std::vector<Box> split_boxes(ByteView bytes);
/// The content of the first box of this type, or nothing.
ByteView find_box(ByteView bytes, std::string_view type);
void append_box(Bytes& bytes, std::string_view type, ByteView content);

}  // namespace redseal::io
