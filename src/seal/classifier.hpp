#pragma once

#include <span>
#include <vector>

#include "learn/perceptron.hpp"

namespace redseal {

/// Puts features on one footing: whole steps from their mean, within limits. Whole numbers keep model files short.
struct FeatureScale {
  static constexpr int kMostSteps = 31;

  std::vector<float> operator()(std::span<const float> features) const;

  std::vector<double> mean;
  std::vector<double> step;
};

/// The perceptron that tells seals from other marks in the same ink.
struct SealClassifier {
  double probability(std::span<const float> features) const;

  FeatureScale scale;
  learn::Dual dual;
  double slope = 1;  ///< Log-odds for each unit of the perceptron's score.
};

}  // namespace redseal
