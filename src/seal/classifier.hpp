#pragma once

#include <span>
#include <vector>

#include "learn/perceptron.hpp"

namespace redseal {

/// Puts features on one footing: whole steps from their mean, within limits. Whole numbers keep model files short.
struct FeatureScale {
  static constexpr int kMostSteps = 31;
  static constexpr double kStepsPerDeviation = 7;

  /// `features` may be only the first few.
  std::vector<float> operator()(std::span<const float> features) const;

  std::vector<double> mean;
  std::vector<double> step;
};

/// The glance features and all their products, such that the dot product of two is the quadratic kernel.
std::vector<float> screen_features(std::span<const float> steps);

/// The perceptrons that tell seals from other marks in the same ink.
struct SealClassifier {
  /// Needs only the glance features.
  bool worth_a_close_look(std::span<const float> features) const;
  double probability(std::span<const float> features) const;

  FeatureScale scale;
  learn::Linear screen;  ///< Saves time: it turns down most letters and scraps, and next to no seal.
  learn::Dual dual;
  double slope = 1;    ///< Log-odds for each unit of the dual perceptron's score.
  double caution = 1;  ///< Divides the odds of a seal on a page that has no other certain one.
};

}  // namespace redseal
