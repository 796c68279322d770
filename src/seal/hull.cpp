#include "seal/hull.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace redseal {

std::vector<cv::Point> convex_hull(const Group& group) {
  std::vector<cv::Point> left;
  std::vector<cv::Point> right;
  left.reserve(2 * group.box.height + 2);
  right.reserve(group.box.height + 2);
  const auto extend = [](std::vector<cv::Point>& side, cv::Point next, int turn) {
    while (side.size() >= 2 && (side.back() - side.end()[-2]).cross(next - side.back()) * turn <= 0) side.pop_back();
    side.push_back(next);
  };
  // Each row gives the corners that face away from the middle.
  const std::vector<Run>& runs = group.runs;
  for (std::size_t first = 0, last = 0; first < runs.size(); first = ++last) {
    while (last + 1 < runs.size() && runs[last + 1].y == runs[first].y) ++last;
    const int y = runs[first].y;
    const bool upper = 2 * (y - group.box.y) < group.box.height;
    extend(left, {runs[first].begin, upper ? y : y + 1}, -1);
    extend(right, {runs[last].end, upper ? y : y + 1}, 1);
  }
  left.insert(left.end(), right.rbegin(), right.rend());
  return left;
}

cv::RotatedRect frame_of(const std::vector<cv::Point>& hull) {
  float least = std::numeric_limits<float>::max();
  cv::Point2f best_axis;
  cv::Rect2f best;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    cv::Point2f axis = hull[(i + 1) % hull.size()] - hull[i];
    if (axis == cv::Point2f()) continue;
    axis /= std::sqrt(axis.dot(axis));
    float left = std::numeric_limits<float>::max(), top = left, right = -left, bottom = -left;
    for (const cv::Point2f corner : hull) {
      const float along = corner.dot(axis);
      const float across = axis.x * corner.y - axis.y * corner.x;
      left = std::min(left, along);
      right = std::max(right, along);
      top = std::min(top, across);
      bottom = std::max(bottom, across);
    }
    if (const cv::Rect2f frame(left, top, right - left, bottom - top); frame.area() < least)
      std::tie(least, best, best_axis) = std::tuple(frame.area(), frame, axis);
  }
  const cv::Point2f middle = (best.tl() + best.br()) / 2;
  return {best_axis * middle.x + cv::Point2f(-best_axis.y, best_axis.x) * middle.y, best.size(),
          static_cast<float>(std::atan2(best_axis.y, best_axis.x) * 180 / CV_PI)};
}

}  // namespace redseal
