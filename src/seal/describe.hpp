#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "image/page.hpp"
#include "ink/marker.hpp"
#include "seal/detection.hpp"
#include "seal/overview.hpp"

namespace redseal {

/// A candidate as it would be reported, and the numbers by which the seal classifier judges it.
struct Described {
  Detection detection;
  std::vector<float> features;
};

std::vector<Described> describe_candidates(const Page& page, const Overview& overview, const Marker& marker);

std::span<const std::string_view> seal_feature_names();

}  // namespace redseal
