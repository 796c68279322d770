#pragma once

#include <vector>

#include "image/page.hpp"
#include "ink/marker.hpp"
#include "seal/classifier.hpp"
#include "seal/detection.hpp"

namespace redseal {

/// The perceptrons that say where the seals are.
struct Finder {
  Marker marker;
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
