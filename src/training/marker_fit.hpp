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

/// `markers` as they are, and new ones for the inks of these pages that they do not see. Throws Error when that gives
/// none.
std::vector<Marker> add_markers(std::vector<Marker> markers, std::span<const MarkerSamples> pages, Form form,
                                const LearnerOptions& options);

LearnerOptions marker_learner_defaults();

}  // namespace redseal::training
