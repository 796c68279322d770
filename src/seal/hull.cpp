#include "seal/hull.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "seal/keep_wanted.hpp"
#include "vectorised.hpp"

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

/// The corners of the hull on the left (`way` -1) or the right (1), from the top down.
std::vector<cv::Point> hull_side(const std::vector<cv::Range>& rows, int top, int way) {
  const int height = static_cast<int>(rows.size());
  const auto reach = [&](int y) { return way < 0 ? -rows[y].start : rows[y].end; };
  // Only a row that reaches past all those above it, or all below, can be a corner.
  std::vector<int> below(height, std::numeric_limits<int>::min());
  for (int y = height - 1; y > 0; --y) below[y - 1] = std::max(below[y], reach(y));
  int above = std::numeric_limits<int>::min();
  std::vector<cv::Point> side = keep_wanted(rows.size(), [&](int y) {
    const bool sticks_out = reach(y) > std::min(above, below[y]);
    above = std::max(above, reach(y));
    // Each row gives the corner that faces away from the middle.
    return std::pair(cv::Point(way * reach(y), top + y + (2 * y < height ? 0 : 1)), sticks_out);
  });
  std::size_t kept = 0;
  for (const cv::Point next : side) {
    while (kept >= 2 && (side[kept - 1] - side[kept - 2]).cross(next - side[kept - 1]) * way <= 0) --kept;
    side[kept++] = next;
  }
  side.resize(kept);
  return side;
}

/// The bounds of a hull along several axes and across them.
struct Frames {
  static constexpr std::size_t kCount = 16;
  std::array<float, kCount> axis_x, axis_y, left, top, right, bottom;
};

/// The axes are those of the sides from `first` on. Where there is no side, or one of no length, the axis is 0.
REDSEAL_VECTORISED Frames frames_along_sides(const std::vector<cv::Point>& hull, std::size_t first) {
  Frames frames{};
  for (std::size_t i = first; i < std::min(hull.size(), first + Frames::kCount); ++i) {
    const cv::Point side = hull[i + 1 == hull.size() ? 0 : i + 1] - hull[i];
    frames.axis_x[i - first] = side.x;
    frames.axis_y[i - first] = side.y;
  }
#pragma omp simd
  for (std::size_t i = 0; i < Frames::kCount; ++i) {
    const float length = std::sqrt(frames.axis_x[i] * frames.axis_x[i] + frames.axis_y[i] * frames.axis_y[i]);
    frames.axis_x[i] /= greater(length, 1);
    frames.axis_y[i] /= greater(length, 1);
    frames.left[i] = frames.top[i] = std::numeric_limits<float>::max();
    frames.right[i] = frames.bottom[i] = std::numeric_limits<float>::lowest();
  }
  for (const cv::Point& corner : hull) {
    const float x = corner.x, y = corner.y;
#pragma omp simd
    for (std::size_t i = 0; i < Frames::kCount; ++i) {
      const float along = x * frames.axis_x[i] + y * frames.axis_y[i];
      const float across = frames.axis_x[i] * y - frames.axis_y[i] * x;
      frames.left[i] = lesser(frames.left[i], along);
      frames.right[i] = greater(frames.right[i], along);
      frames.top[i] = lesser(frames.top[i], across);
      frames.bottom[i] = greater(frames.bottom[i], across);
    }
  }
  return frames;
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
  const std::vector<cv::Range> rows = group.row_spans();
  std::vector<cv::Point> hull = hull_side(rows, group.box.y, -1);
  const std::vector<cv::Point> right = hull_side(rows, group.box.y, 1);
  hull.insert(hull.end(), right.rbegin(), right.rend());
  return hull;
}

cv::RotatedRect frame_of(const std::vector<cv::Point>& hull) {
  cv::Point2f best_axis;
  cv::Rect2f best;
  float least = std::numeric_limits<float>::max();
  for (std::size_t first = 0; first < hull.size(); first += Frames::kCount) {
    const Frames frames = frames_along_sides(hull, first);
    for (std::size_t i = 0; i < Frames::kCount; ++i) {
      const cv::Rect2f frame(frames.left[i], frames.top[i], frames.right[i] - frames.left[i],
                             frames.bottom[i] - frames.top[i]);
      const cv::Point2f axis(frames.axis_x[i], frames.axis_y[i]);
      if (frame.area() < least && axis != cv::Point2f())
        std::tie(least, best, best_axis) = std::tuple(frame.area(), frame, axis);
    }
  }
  const cv::Point2f middle = (best.tl() + best.br()) / 2;
  return {best_axis * middle.x + cv::Point2f(-best_axis.y, best_axis.x) * middle.y, best.size(),
          static_cast<float>(std::atan2(best_axis.y, best_axis.x) * 180 / CV_PI)};
}

}  // namespace redseal
