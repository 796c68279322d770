#include "seal/hull.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace redseal {
namespace {

/// A longer side than this share of the radius is a cut or a frame's side, not part of a curve.
constexpr float kLongestChord = 0.62F;

/// The share of `ellipse` that short sides of the hull follow; 0 if the hull reaches well beyond it.
float followed_share(const std::vector<cv::Point2f>& hull, const Ellipse& ellipse) {
  const float tolerance = 0.03F + 0.7F / ellipse.short_radius;
  const float radius = (ellipse.long_radius + ellipse.short_radius) / 2;
  float followed = 0;
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const cv::Point2f next = hull[(i + 1) % hull.size()];
    const float off = ellipse.level(hull[i]) - 1;
    const auto chord = static_cast<float>(cv::norm(next - hull[i]));
    if (off > 2 * tolerance) return 0;
    if (std::max(std::abs(off), std::abs(ellipse.level(next) - 1)) < tolerance && chord < kLongestChord * radius)
      followed += chord;
  }
  return followed / static_cast<float>(2 * CV_PI * radius);
}

}  // namespace

std::optional<Ring> arc_of(const std::vector<cv::Point>& hull) {
  constexpr std::size_t kFewestCorners = 12;
  constexpr float kSmallestRadius = 10;
  if (hull.size() < kFewestCorners) return {};
  const std::vector<cv::Point2f> corners(hull.begin(), hull.end());
  const cv::Point2f inside =
      std::accumulate(corners.begin(), corners.end(), cv::Point2f()) / static_cast<float>(hull.size());
  for (const auto& [fit, least_share] : {std::pair(&fit_circle, 0.3F), std::pair(&fit_ellipse, 0.5F)}) {
    std::vector<cv::Point2f> kept = corners;
    std::optional<Ellipse> curve = fit(kept, inside);
    // The corners along a cut lie well within the curve, and pull the first fit in.
    for (int round = 0; round < 2 && curve; ++round) {
      std::erase_if(kept, [&](cv::Point2f corner) { return curve->level(corner) < 0.95F; });
      curve = kept.size() >= kFewestCorners * 2 / 3 ? fit(kept, inside) : std::nullopt;
    }
    if (!curve || curve->short_radius < std::max(kSmallestRadius, 0.5F * curve->long_radius)) continue;
    if (const float share = followed_share(corners, *curve); share >= least_share) return Ring{*curve, share, {}};
  }
  return {};
}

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
