#pragma once

#include <span>
#include <vector>

#include "seal/classifier.hpp"
#include "training/fit.hpp"
#include "training/seal_sampling.hpp"

namespace redseal::training {

struct FittedSeals {
  SealClassifier classifier;
  std::vector<Epoch> epochs;
};

LearnerOptions seal_learner_defaults();

/// With `start`, the samples that it remembers are learned again beside the new ones. Without it, no seal among the
/// samples is an Error.
FittedSeals fit_seals(std::span<const SealSample* const> samples, const LearnerOptions& options,
                      const SealClassifier* start);

}  // namespace redseal::training
