#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "seal/ellipse.hpp"

namespace redseal {

/// The edges of ink that face open paper, as the outer edge of a seal does. Pixel x spans x to x + 1.
class Edges {
 public:
  /// Ink with less evidence than `faintest` has no edges.
  Edges(const cv::Mat& evidence, int faintest);

  /// In Z order, so that points near in the list are near on the page.
  const std::vector<EdgePoint>& points() const { return points_; }
  bool covers(cv::Point2f at) const { return at.x >= 0 && at.y >= 0 && at.x < index_.cols && at.y < index_.rows; }
  /// The nearest edge facing the way of `expected`, up to `reach` pixels along its normal; or null.
  const EdgePoint* match(const EdgePoint& expected, int reach) const;

  /// A quick and lenient match() with a reach of 1. `normal` may have any length.
  bool may_match(cv::Point2f at, cv::Point2f normal) const {
    return covers(at) && (facings_(static_cast<int>(at.y), static_cast<int>(at.x)) & facing(normal)) != 0;
  }

 private:
  /// One of sixteen bits.
  static int facing(cv::Point2f normal) {
    const float x = std::abs(normal.x);
    const float y = std::abs(normal.y);
    return 1 << ((y > 0.414F * x) + (y > x) + (y > 2.414F * x) + 4 * (normal.x < 0) + 8 * (normal.y < 0));
  }

  cv::Mat_<ushort> facings_;  ///< Of the edges within a pixel.
  std::vector<EdgePoint> points_;
  cv::Mat_<ushort> index_;  ///< 1 + the position in points_, or 0.
};

}  // namespace redseal
