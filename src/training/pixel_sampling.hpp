#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ink/pixel_model.hpp"
#include "learn/samples.hpp"
#include "training/example.hpp"
#include "training/fit.hpp"

namespace redseal::training {

/// What one page teaches the pixel perceptron.
struct PixelSamples {
  learn::Samples samples{pixel_feature_names().size()};
  std::vector<ColourSample> colours;  ///< Of a few of the samples.
  std::vector<cv::Vec3f> inks;        ///< Of each seal, relative to its paper.
};

/// The quota for each of `pages` pages that keeps the samples of them all within a fixed memory.
std::size_t pixel_quota(std::size_t pages);

/// At most `quota` pixels in and around the page's seals and scribbles, the hard ones more often than the easy.
/// `current`, if any, lends its ink colour as a prior, and its mistakes are sought out.
PixelSamples sample_pixels(const LabelledPage& labelled, std::size_t quota, std::uint64_t seed,
                           const PixelModel* current = nullptr);

struct FittedPixels {
  PixelModel model;
  std::vector<Epoch> epochs;
  std::vector<ColourSample> colours;
};

/// The learner's settings that suit pixels.
LearnerOptions pixel_learner_defaults();

/// Goes on from `start`, if any, and returns it unchanged when the pages hold no ink. Without one, that is an Error.
FittedPixels fit_pixels(std::span<const PixelSamples> pages, Form form, const LearnerOptions& options,
                        const PixelModel* start = nullptr);

}  // namespace redseal::training
