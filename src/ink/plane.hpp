#pragma once

#include <opencv2/core.hpp>

namespace redseal {

/// One number for each pixel of a tile. Rows follow each other without padding.
using Plane = cv::Mat_<float>;

/// No blur reaches farther than this many pixels.
constexpr int kWidestBlur = 5;

/// A Gaussian blur cut off at 2.2 sigma, with the edge pixels repeated outward. Several times faster than OpenCV's
/// on small planes. `result` must not be `source`.
void blur(const Plane& source, float sigma, Plane& result);

/// 0 up to `from`, 1 from `to`, and a straight line between.
inline float ramp(float value, float from, float to) {
  return std::min(std::max((value - from) * (1 / (to - from)), 0.0F), 1.0F);
}

/// Rounds and saturates, in a way that vectorises.
inline uchar to_byte(float value) {
  return static_cast<uchar>(static_cast<int>(std::min(std::max(value + 0.5F, 0.0F), 255.0F)));
}

}  // namespace redseal
