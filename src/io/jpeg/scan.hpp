#pragma once

#include <array>
#include <deque>

#include "io/jpeg/codec.hpp"

// The interfaces between libjpeg's own modules.
extern "C" {
#include <jpegint.h>
}

namespace redseal::io {

/// Has libjpeg decode the coefficients of a file that has planes and one scan, a row of units at a time.
class Scan {
 public:
  explicit Scan(JpegDecoder& jpeg);

  /// Fills `blocks`, in which all but the first coefficient of each must be 0. Meanwhile, it fetches the memory to
  /// which each component's `samples` will go.
  void decode_row(const std::array<const uchar*, 3>& samples);

  std::deque<Blocks> blocks;

 private:
  JpegDecoder& jpeg_;
};

}  // namespace redseal::io
