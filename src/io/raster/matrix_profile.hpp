#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <optional>

#include "io/files.hpp"

namespace redseal::io {

/// An RGB profile of three curves and a matrix, as phones and screens have. Tables made from it convert to sRGB
/// several times as fast as Little CMS does.
class MatrixProfile {
 public:
  /// Empty for any other kind of profile.
  static std::optional<MatrixProfile> parse(ByteView icc);

  cv::Mat to_bgr(const cv::Mat& rgb) const;

 private:
  /// For each channel and level, what it adds to linear blue, green and red. The fourth value fills a vector.
  std::array<std::array<cv::Vec4i, 256>, 3> light_;
};

}  // namespace redseal::io
