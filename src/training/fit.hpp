#pragma once

#include <opencv2/core.hpp>
#include <span>
#include <string>
#include <vector>

#include "redseal/fit_options.hpp"
#include "redseal/learner.hpp"
#include "redseal/model.hpp"
#include "training/example.hpp"

namespace redseal::training {

using redseal::FitOptions;

/// A training pixel's colour relative to its paper: blue, green, red, where 1 is the paper.
struct ColourSample {
  cv::Vec3f colour;
  bool ink = false;
};

/// A confident seal without a box, which training left out.
struct UnboxedSeal {
  std::string page;
  cv::Rect box;
};

struct Fitted {
  Model model;
  std::vector<Epoch> pixel_epochs;
  std::vector<Epoch> seal_epochs;
  std::vector<ColourSample> colours;  ///< A few thousand, for the report.
  std::vector<UnboxedSeal> unboxed;
};

/// Trains the perceptrons on all of `examples`, using every core. The same examples and options give the same model.
/// Throws Error when the data holds no ink.
Fitted fit(std::span<const Example> examples, const FitOptions& options);

}  // namespace redseal::training
