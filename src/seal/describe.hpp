#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "image/page.hpp"
#include "ink/marker.hpp"
#include "seal/candidates.hpp"
#include "seal/detection.hpp"
#include "seal/overview.hpp"

namespace redseal {

/// The first this many features come from the overview alone, and cost next to nothing.
constexpr std::size_t kGlanceFeatures = 15;

/// A candidate as it would be reported, and the numbers by which the seal classifier judges it.
struct Described {
  Candidate candidate;
  Detection detection;
  std::vector<float> features;
};

/// The page's candidates with their glance features, sure rings and then the largest first.
std::vector<Described> glance_at_candidates(const Overview& overview, const Marker& marker);
/// Adds the other features, and settles the shape.
void look_closely(const Page& page, const Overview& overview, const Marker& marker, Described& described);

std::span<const std::string_view> seal_feature_names();

}  // namespace redseal
