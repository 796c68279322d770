#pragma once

#include <isa-l/igzip_lib.h>

#include <memory>

#include "io/png/chunks.hpp"

namespace redseal::io {

/// A PNG file with its pixel data already inflated, in deflate's stored blocks and without valid checksums. Inflating
/// is half of the cost of a PNG, and ISA-L does it much faster than the zlib inside libpng.
class InflatedStream {
 public:
  explicit InflatedStream(const PngChunks& chunks);

  /// False if the data has ended or is damaged.
  bool read(std::span<std::uint8_t> into);
  bool damaged() const { return damaged_; }

 private:
  bool next_chunk();
  std::size_t inflate(std::span<std::uint8_t> into);

  std::span<const ByteView> pieces_;
  std::unique_ptr<inflate_state> state_;
  Bytes chunk_;
  ByteView unread_;
  bool damaged_ = false;
};

}  // namespace redseal::io
