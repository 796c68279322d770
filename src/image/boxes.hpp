#pragma once

#include <opencv2/core.hpp>

namespace redseal {

/// The share of `part` that lies in `whole`.
inline double share_inside(const cv::Rect2d& part, const cv::Rect2d& whole) {
  return part.empty() ? 0 : (part & whole).area() / part.area();
}

/// Intersection over union.
inline double iou(const cv::Rect2d& a, const cv::Rect2d& b) {
  const double both = (a & b).area();
  return both > 0 ? both / (a.area() + b.area() - both) : 0;
}

}  // namespace redseal
