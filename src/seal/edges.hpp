#pragma once

#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "seal/ellipse.hpp"

namespace redseal {

/// Four values at once. One by one, a search for edges spends most of its time on branches that it cannot predict.
using Floats = float __attribute__((vector_size(16)));
using Ints = int __attribute__((vector_size(16)));

/// Four points of a curve, and its normals there, of length 1.
struct Probes {
  static constexpr int kCount = 4;
  Floats x, y, normal_x, normal_y;
};

/// A picture's edge points, at most one in a pixel, by where they are and which way they face.
class Edges {
 public:
  Edges(cv::Size size, std::span<const EdgePoint> points);

  cv::Size size() const { return cells_.size(); }
  std::span<const EdgePoint> points() const { return std::span(points_).subspan(1); }
  /// For each probe, the number of the nearest edge that faces its way, up to a pixel along its normal; or 0.
  Ints match(const Probes& probes) const;
  /// The same up to two pixels.
  Ints match_widely(const Probes& probes) const;
  const EdgePoint& numbered(int number) const { return points_[number]; }

 private:
  template <int Reach>
  Ints nearest(const Probes& probes) const;

  cv::Mat_<int> cells_;            ///< Each pixel's edge: its normal in the two high bytes, and its number.
  std::vector<EdgePoint> points_;  ///< There is no number 0.
};

}  // namespace redseal
