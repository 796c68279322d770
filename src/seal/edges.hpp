#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "seal/ellipse.hpp"

namespace redseal {

/// For each pixel, which of sixteen ways the edges marked near it face.
class FacingMap {
 public:
  explicit FacingMap(cv::Size size) : bits_(size + cv::Size(2, 2), 0) {}

  /// Marks the pixel of `edge`, which is on the map, and the eight around it.
  void mark_around(const EdgePoint& edge);
  /// `normal` may have any length.
  bool has(cv::Point2f at, cv::Point2f normal) const {
    return at.x >= 0 && at.y >= 0 && at.x < bits_.cols - 2 && at.y < bits_.rows - 2 &&
           (bits_(static_cast<int>(at.y) + 1, static_cast<int>(at.x) + 1) & bit(normal)) != 0;
  }

 private:
  static int bit(cv::Point2f normal) {
    const float x = std::abs(normal.x);
    const float y = std::abs(normal.y);
    return 1 << ((y > 0.414F * x) + (y > x) + (y > 2.414F * x) + 4 * (normal.x < 0) + 8 * (normal.y < 0));
  }

  cv::Mat_<ushort> bits_;
};

/// The edges of ink that face open paper, as the outer edge of a seal does. Pixel x spans x to x + 1.
class Edges {
 public:
  /// Ink with less evidence than `faintest` has no edges.
  Edges(const cv::Mat& evidence, int faintest);

  cv::Size size() const { return index_.size(); }
  const std::vector<EdgePoint>& points() const { return points_; }
  const FacingMap& facings() const { return facings_; }
  /// The nearest edge facing the way of `expected`, up to `reach` pixels along its normal; or null.
  const EdgePoint* match(const EdgePoint& expected, int reach) const;

 private:
  bool covers(cv::Point2f at) const { return at.x >= 0 && at.y >= 0 && at.x < index_.cols && at.y < index_.rows; }

  std::vector<EdgePoint> points_;
  FacingMap facings_;
  cv::Mat_<ushort> index_;  ///< 1 + the position in points_, or 0.
};

}  // namespace redseal
