#pragma once

#include <opencv2/core.hpp>

namespace redseal {

inline cv::Rect grown(cv::Rect box, int margin) {
  return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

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
