#include "training/seal_fit.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/passes.hpp"
#include "redseal/error.hpp"

namespace redseal::training {
namespace {

/// The kernel falls to 1/e at this squared distance for each feature, in deviations. Narrower learns by heart.
constexpr double kKernelReach = 0.9;
/// Samples that join the working set in each round. It bounds the Gram matrix.
constexpr std::size_t kRoundSize = 2500;
constexpr int kMostRounds = 30;
/// A user's few pages stand against all that the old model remembers.
constexpr float kCorrectionWeight = 4;
/// Log-odds at the margin.
constexpr double kMarginOdds = 4;

bool is_seal(const SealSample* sample) { return sample->label == SealSample::Label::seal; }

/// Means and deviations with both classes counted alike.
FeatureScale measure_scale(std::span<const SealSample* const> samples) {
  const auto seals = static_cast<double>(std::ranges::count_if(samples, is_seal));
  if (seals == 0) throw Error("no annotated seal shows enough coloured ink to learn from");
  const double others = static_cast<double>(samples.size()) - seals;
  FeatureScale scale;
  for (std::size_t feature = 0; feature < seal_feature_names().size(); ++feature) {
    double mean = 0;
    double square = 0;
    for (const SealSample* sample : samples) {
      const double share = (others == 0 ? 1 : 0.5) / (is_seal(sample) ? seals : others);
      const double value = sample->described.features[feature];
      mean += share * value;
      square += share * value * value;
    }
    constexpr double kLeastDeviation = 0.02;  // Keeps a feature that hardly varied here from ruling later.
    scale.mean.push_back(mean);
    scale.step.push_back(std::max(std::sqrt(std::max(square - mean * mean, 0.0)), kLeastDeviation) /
                         FeatureScale::kStepsPerDeviation);
  }
  return scale;
}

learn::Linear fit_screen(std::span<const SealSample* const> samples, const FeatureScale& scale, std::uint64_t seed,
                         const learn::Linear* start) {
  constexpr std::size_t kMostSamples = 80000;
  const auto features = [&](const SealSample* sample) {
    return screen_features(scale(std::span(sample->described.features).first(kGlanceFeatures)));
  };
  learn::Samples chosen(features(samples.front()).size());
  const std::size_t stride = samples.size() / kMostSamples + 1;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    // The quadratic kernel is never negative, so learning from seals alone cannot shut out an old one.
    if (is_seal(samples[i]) || (start == nullptr && i % stride == 0))
      chosen.add(features(samples[i]), is_seal(samples[i]));
  }
  if (start != nullptr)
    return learn::train_primal(chosen, {.variant = Variant::margin, .seed = seed, .balance = false, .margin_cap = 100},
                               *start)
        .separator;

  learn::Linear screen =
      learn::train_primal(chosen, {.variant = Variant::margin, .epochs = 40, .seed = seed, .margin_cap = 0.2})
          .separator;
  std::vector<double> scores;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (chosen.y(i) > 0) scores.push_back(screen.score(chosen.x(i)));
  }
  std::ranges::sort(scores);
  // The fewer seals it has seen, the less they say about the next one.
  constexpr std::size_t kSealsPerLoss = 80;
  constexpr double kSlack = 10;
  screen.bias += kSlack / std::sqrt(scores.size()) - scores[scores.size() / kSealsPerLoss];
  return screen;
}

/// Those outside `working` that `dual` gets right by no more than `margin`.
std::vector<std::size_t> hard_samples(const learn::Dual& dual, const learn::Samples& samples,
                                      const std::vector<std::size_t>& working, double margin) {
  std::vector<char> is_hard(samples.size(), 1);
  for (const std::size_t i : working) is_hard[i] = 0;
  tbb::parallel_for(std::size_t{0}, samples.size(), [&](std::size_t i) {
    if (is_hard[i] != 0 && samples.y(i) * dual.score(samples.x(i)) > margin) is_hard[i] = 0;
  });
  std::vector<std::size_t> hard;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (is_hard[i] != 0) hard.push_back(i);
  }
  return hard;
}

/// Trains on a working set, which each round sheds its easy samples and takes in hard ones. The samples with `known`
/// coefficients are the first, and are in it from the start.
learn::Fit<learn::Dual> train_on_hard_samples(const learn::Samples& samples, std::vector<double> known,
                                              const learn::Kernel& kernel, const LearnerOptions& options) {
  const bool has_margin = options.variant == Variant::margin;
  std::mt19937_64 random(options.seed);
  std::vector<std::size_t> working(known.size());
  std::iota(working.begin(), working.end(), 0);
  std::vector<std::size_t> hard(samples.size() - known.size());
  std::iota(hard.begin(), hard.end(), known.size());
  known.resize(samples.size());
  std::vector<Epoch> epochs;
  for (int round = 1;; ++round) {
    learn::shuffle(hard, random);
    hard.resize(std::min(hard.size(), kRoundSize));
    working.insert(working.end(), hard.begin(), hard.end());
    learn::Samples chosen(samples.dimensions());
    std::vector<double> head_start;
    for (const std::size_t i : working) {
      chosen.add(samples.x(i), samples.y(i) > 0, samples.weight(i));
      if (has_margin) head_start.push_back(known[i]);
    }
    auto fit = learn::train_dual(chosen, options, {kernel, {}, {}, 0}, head_start);
    for (std::size_t i = 0; i < working.size(); ++i) known[working[i]] = fit.coefficients[i];
    epochs.insert(epochs.end(), fit.epochs.begin(), fit.epochs.end());
    fit.epochs = epochs;
    if (working.size() == samples.size() || round == kMostRounds) return fit;

    if (has_margin) std::erase_if(working, [&](std::size_t i) { return known[i] == 0; });
    hard = hard_samples(fit.separator, samples, working, has_margin ? 0.85 : 0);
    if (hard.size() <= working.size() / 200) return fit;
  }
}

/// Plain and averaged perceptrons have no margin, so the weaker seals' scores stand in for one.
double slope_for(const learn::Dual& dual, const learn::Samples& samples, const LearnerOptions& options) {
  if (options.variant == Variant::margin) return kMarginOdds;
  std::vector<double> scores;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (samples.y(i) > 0) scores.push_back(std::abs(dual.score(samples.x(i))));
  }
  std::ranges::sort(scores);
  return kMarginOdds / std::max(scores[scores.size() / 4], 1e-6);
}

}  // namespace

LearnerOptions seal_learner_defaults() {
  return {.variant = Variant::margin, .epochs = 30, .balance = false, .margin_cap = 4};
}

FittedSeals fit_seals(std::span<const SealSample* const> samples, const LearnerOptions& options,
                      const SealClassifier* start) {
  if (start != nullptr && samples.empty()) return {*start, {}};
  SealClassifier classifier;
  classifier.scale = start != nullptr ? start->scale : measure_scale(samples);
  classifier.screen = fit_screen(samples, classifier.scale, options.seed, start != nullptr ? &start->screen : nullptr);

  const std::size_t dimensions = seal_feature_names().size();
  learn::Kernel kernel{learn::Kernel::Type::rbf, 1 / (kKernelReach * static_cast<double>(dimensions) *
                                                      std::pow(FeatureScale::kStepsPerDeviation, 2))};
  learn::Samples scaled(dimensions);
  if (start != nullptr) {
    kernel = start->dual.kernel;
    for (std::size_t i = 0; i < start->dual.coefficients.size(); ++i) {
      // Capped at its old coefficient, each comes back as it was unless the new samples say otherwise.
      const double coefficient = start->dual.coefficients[i];
      scaled.add(start->dual.support.at(i), coefficient > 0,
                 static_cast<float>(std::abs(coefficient) / options.margin_cap));
    }
  }
  for (const SealSample* sample : samples) {
    const std::vector<float>& features = sample->described.features;
    if (!classifier.worth_a_close_look(features)) continue;
    scaled.add(classifier.scale(features), is_seal(sample),
               sample->weight * (start != nullptr ? kCorrectionWeight : 1));
  }
  auto fit = train_on_hard_samples(scaled, start != nullptr ? start->dual.coefficients : std::vector<double>(), kernel,
                                   options);
  classifier.dual = std::move(fit.separator);
  classifier.slope = slope_for(classifier.dual, scaled, options);
  return {std::move(classifier), std::move(fit.epochs)};
}

}  // namespace redseal::training
