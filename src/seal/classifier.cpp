#include "seal/classifier.hpp"

#include <algorithm>
#include <cmath>

namespace redseal {

std::vector<float> FeatureScale::operator()(std::span<const float> features) const {
  std::vector<float> steps(features.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    steps[i] =
        static_cast<float>(std::clamp<double>(std::round((features[i] - mean[i]) / step[i]), -kMostSteps, kMostSteps));
  }
  return steps;
}

double SealClassifier::probability(std::span<const float> features) const {
  return 1 / (1 + std::exp(-slope * dual.score(scale(features))));
}

}  // namespace redseal
