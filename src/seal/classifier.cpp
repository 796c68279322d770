#include "seal/classifier.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "seal/describe.hpp"

namespace redseal {

std::vector<float> FeatureScale::operator()(std::span<const float> features) const {
  std::vector<float> steps(features.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    steps[i] =
        static_cast<float>(cvRound(std::clamp<double>((features[i] - mean[i]) / step[i], -kMostSteps, kMostSteps)));
  }
  return steps;
}

std::vector<float> screen_features(std::span<const float> steps) {
  const auto unit = static_cast<float>(1 / (FeatureScale::kStepsPerDeviation * std::sqrt(steps.size())));
  std::vector<float> terms(steps.size() * (steps.size() + 3) / 2);
  float* term = terms.data();
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const float x = steps[i] * unit;
    *term++ = std::numbers::sqrt2_v<float> * x;
    *term++ = x * x;
    for (std::size_t j = 0; j < i; ++j) *term++ = std::numbers::sqrt2_v<float> * x * steps[j] * unit;
  }
  return terms;
}

bool SealClassifier::worth_a_close_look(std::span<const float> features) const {
  return screen.score(screen_features(scale(features.first(kGlanceFeatures)))) > 0;
}

double SealClassifier::probability(std::span<const float> features) const {
  return 1 / (1 + std::exp(-slope * dual.score(scale(features))));
}

}  // namespace redseal
