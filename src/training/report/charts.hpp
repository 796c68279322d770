#pragma once

#include <span>
#include <string>

#include "ink/marker.hpp"
#include "redseal/learner.hpp"
#include "training/fit.hpp"

// Each gives <figure> elements with inline SVG, styled by report.css.

namespace redseal::training {

std::string learning_curve(std::string_view title, std::span<const Epoch> epochs);

/// The samples by hue and by darkness, with the side on which `marker` sees ink.
std::string colour_plots(std::span<const ColourSample> samples, const Marker& marker);

}  // namespace redseal::training
