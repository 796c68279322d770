#pragma once

#include <vector>

#include "seal/edges.hpp"

namespace redseal {

/// A stretch of edge that curves round the ink, as the outside of a ring does.
struct Arc {
  const EdgePoint& middle() const { return points[points.size() / 2]; }

  std::vector<EdgePoint> points;  ///< Clockwise, a few pixels apart.
  float turn = 0;                 ///< In radians.
};

/// The longest first. None starts within one of `settled`.
std::vector<Arc> follow_arcs(const Edges& edges, std::span<const Ellipse> settled);

}  // namespace redseal
