#include "training/pixel_fit.hpp"

#include <numeric>

#include "ink/pixel_model.hpp"
#include "redseal/error.hpp"

namespace redseal::training {
namespace {

/// Each sample of the dual form costs a row of the Gram matrix.
constexpr std::size_t kMostDualSamples = 6000;
/// A model in training scores this many times what a saved one does. The higher, the less one update undoes of it.
constexpr double kInertia = 40;

void scale(learn::Linear& linear, double factor) {
  for (double& weight : linear.weights) weight *= factor;
  linear.bias *= factor;
}

}  // namespace

LearnerOptions pixel_learner_defaults() {
  return {.variant = Variant::margin, .epochs = 25, .balance = false, .margin_cap = 0.3};
}

learn::Fit<learn::Linear> fit_pixels(std::span<const learn::Samples> pages, Form form, const LearnerOptions& options,
                                     const learn::Linear* start) {
  std::size_t total = 0;
  for (const learn::Samples& page : pages) total += page.size();
  const std::size_t stride = form == Form::dual ? total / kMostDualSamples + 1 : 1;
  learn::Samples samples(kPixelFeatures);
  for (const learn::Samples& page : pages) {
    for (std::size_t i = 0; i < page.size(); i += stride) samples.add(page.x(i), page.y(i) > 0, page.weight(i));
  }
  if (start == nullptr && (samples.positives() == 0 || samples.positives() == samples.size()))
    throw Error("the annotations hold no coloured ink, or nothing else");
  if (samples.size() == 0) return {*start, {}, {}};

  learn::Linear first = start != nullptr ? *start : learn::Linear{};
  scale(first, kInertia);
  auto fit = learn::train_linear(samples, form, options, std::move(first));
  // Only the sign of a perceptron's score is learned. Its size is set here: bare strong ink and bare paper lie 2.5
  // apart.
  const double span =
      std::accumulate(fit.separator.weights.begin(), fit.separator.weights.begin() + kBareFeatures, 0.0);
  scale(fit.separator, span > 0 ? 2.5 / span : 1);
  return fit;
}

}  // namespace redseal::training
