#pragma once

#include <string_view>
#include <vector>

#include "io/files.hpp"

namespace redseal::io {

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

/// The parts of a PNG file that redseal uses.
struct PngChunks {
  Bytes header;                  ///< The signature and the chunks that describe the pixels, whole.
  std::vector<ByteView> pixels;  ///< The zlib stream, in pieces.
  ByteView exif;
  bool complete = false;  ///< The end chunk is there.
};

/// Throws if the checksum of a needed chunk is wrong. A truncated file gives what it has.
PngChunks split_png(ByteView file);

void append_chunk(Bytes& file, std::string_view type, ByteView data);

}  // namespace redseal::io
