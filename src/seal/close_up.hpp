#pragma once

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
  using Plane = cv::Mat_<float>;

  CloseUp(const Page& page, const Overview& overview, const Marker& marker, const Candidate& candidate);

  Plane ink = Plane(kSide, kSide);  ///< From 0 to 1, relative to this candidate's own strong ink.
  Plane along = Plane(kSide, kSide);
  Plane across = Plane(kSide, kSide);
  Plane dark = Plane(kSide, kSide);
  Plane on_page = Plane(kSide, kSide);  ///< 1 or 0. This and the next two are 0 under opaque black.
  Plane inside = Plane(kSide, kSide);   ///< 1 within both the outline and the box, else 0.
  Plane in_box = Plane(kSide, kSide);   ///< 1 within a small margin around the box, else 0.
  float hidden = 0;                     ///< The share of the inside under opaque black.
  float ink_level = 0;                  ///< The evidence of the strong ink.
  cv::Vec3f paper;
};

}  // namespace redseal
