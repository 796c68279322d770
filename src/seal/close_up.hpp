#pragma once

#include <array>
#include <opencv2/core.hpp>

#include "image/page.hpp"
#include "ink/marker.hpp"
#include "seal/candidates.hpp"
#include "seal/overview.hpp"

namespace redseal {

/// A candidate and its surroundings at a fixed size, stretched so that its outline is a circle or a square.
struct CloseUp {
  static constexpr int kSide = 96;
  static constexpr int kRadius = 36;  ///< Of the outline.
  static constexpr int kMargin = kSide / 2 - kRadius;
  /// Row after row. The spare one keeps the same pixel of all planes from competing for one place in the cache.
  using Plane = std::array<float, kSide*(kSide + 1)>;

  CloseUp(const Page& page, const Overview& overview, const Marker& marker, const Candidate& candidate);

  alignas(64) Plane ink;  ///< From 0 to 1, relative to this candidate's own strong ink.
  Plane along;
  Plane across;
  Plane dark;
  Plane on_page;        ///< 1 or 0. This and the next two are 0 under opaque black.
  Plane inside;         ///< 1 within both the outline and the box, else 0.
  Plane in_box;         ///< 1 within a small margin around the box, else 0.
  float hidden = 0;     ///< The share of the inside under opaque black.
  float ink_level = 0;  ///< The evidence of the strong ink.
};

}  // namespace redseal
