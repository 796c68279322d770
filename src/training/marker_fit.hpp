#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ink/marker.hpp"
#include "seal/overview.hpp"
#include "training/example.hpp"

namespace redseal::training {

/// Colours of one page's overview, relative to paper.
struct MarkerSamples {
  std::vector<std::vector<cv::Vec3f>> seals;  ///< Of the ink of each seal, or of all that is scribbled.
  std::vector<cv::Vec3f> others;
};

/// About `quota` colours.
MarkerSamples sample_marker(const LabelledPage& labelled, const Overview& overview, std::size_t quota,
                            std::uint64_t seed);

/// Whether `marker` already sees the ink of these pages.
bool marks_ink(const Marker& marker, std::span<const MarkerSamples> pages);

/// Keeps the ink of `start`, if any, marked as well. Throws Error when the pages hold no ink.
Marker fit_marker(std::span<const MarkerSamples> pages, Form form, const LearnerOptions& options, const Marker* start);

LearnerOptions marker_learner_defaults();

}  // namespace redseal::training
