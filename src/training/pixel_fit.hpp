#pragma once

#include <span>

#include "learn/perceptron.hpp"
#include "redseal/learner.hpp"

namespace redseal::training {

LearnerOptions pixel_learner_defaults();

/// Goes on from `start`, if any, and returns it unchanged when the pages hold no ink. Without one, that is an Error.
learn::Fit<learn::Linear> fit_pixels(std::span<const learn::Samples> pages, Form form, const LearnerOptions& options,
                                     const learn::Linear* start);

}  // namespace redseal::training
