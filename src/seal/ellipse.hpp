#pragma once

#include <cmath>
#include <opencv2/core.hpp>
#include <optional>
#include <span>

namespace redseal {

/// A point on the edge of some ink.
struct EdgePoint {
  cv::Point2f at;
  cv::Point2f normal;  ///< Of length 1, away from the ink.
};

struct Ellipse {
  cv::Point2f centre;
  cv::Point2f axis{1, 0};  ///< The direction of the long axis, of length 1.
  float long_radius = 0;
  float short_radius = 0;

  /// The image of a point of the unit circle.
  EdgePoint edge(cv::Point2f unit) const;
  /// 0 at the centre, 1 on the ellipse.
  float level(cv::Point2f at) const {
    const cv::Point2f offset = at - centre;
    const float along = offset.dot(axis) / long_radius;
    const float across = (axis.x * offset.y - axis.y * offset.x) / short_radius;
    return std::sqrt(along * along + across * across);
  }
  Ellipse scaled(float factor) const { return {centre * factor, axis, long_radius * factor, short_radius * factor}; }
  cv::RotatedRect rotated_rect() const;
  cv::Rect2f bounds() const;
  static Ellipse inside(const cv::RotatedRect& frame);
};

/// Least-squares fits. `inside` is any point well inside the curve.
std::optional<Ellipse> fit_circle(std::span<const cv::Point2f> points, cv::Point2f inside);
std::optional<Ellipse> fit_ellipse(std::span<const cv::Point2f> points, cv::Point2f inside);

/// The ellipse with the moments of a filled shape.
Ellipse ellipse_of(const cv::Moments& moments);

}  // namespace redseal
