#pragma once

#include <opencv2/core.hpp>

#include "vectorised.hpp"

namespace redseal {

/// One number for each pixel of a tile. Rows follow each other without padding.
using Plane = cv::Mat_<float>;

/// No blur reaches farther than this many pixels.
constexpr int kWidestBlur = 5;

/// A Gaussian blur cut off at 2.2 sigma, with the edge pixels repeated outward. Several times faster than OpenCV's
/// on small planes. A wide one is so smooth that odd rows are the mean of their neighbours. `result` must not be
/// `source`.
void blur(const Plane& source, float sigma, Plane& result);

/// 0 up to `from`, 1 from `to`, and a straight line between.
inline float ramp(float value, float from, float to) {
  return lesser(greater((value - from) * (1 / (to - from)), 0), 1);
}

/// Rounds and saturates, in a way that vectorises.
inline int to_level(float value) { return static_cast<int>(lesser(greater(value + 0.5F, 0), 255)); }
inline uchar to_byte(float value) { return static_cast<uchar>(to_level(value)); }

}  // namespace redseal
