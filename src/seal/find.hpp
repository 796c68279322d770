#pragma once

#include <vector>

#include "image/page.hpp"
#include "ink/marker.hpp"
#include "seal/classifier.hpp"
#include "seal/detection.hpp"

namespace redseal {

/// Each costs a search of every page.
constexpr std::size_t kMostMarkers = 6;

/// The perceptrons that say where the seals are.
struct Finder {
  std::vector<Marker>
      markers;  ///< One for each ink. Candidates are described relative to theirs, so all share the classifier.
  SealClassifier classifier;
};

struct Findings {
  std::vector<Detection> seals;
  bool unsure = false;  ///< Something else came close to counting as a seal.
  bool colour = true;
};

Findings find_seals(const Page& page, const Finder& finder, double min_score);

/// The likeliest of each set of scored candidates that claim the same ink, the likeliest first.
std::vector<Detection> best_of_rivals(std::vector<Detection> scored);

}  // namespace redseal
