#include "training/fit.hpp"

#include <algorithm>

#include "model/perceptrons.hpp"
#include "redseal/error.hpp"
#include "training/lessons.hpp"
#include "training/marker_fit.hpp"
#include "training/pixel_fit.hpp"
#include "training/seal_fit.hpp"
#include "training/unboxed.hpp"
namespace redseal::training {
namespace {

/// In the first round from scratch, an unboxed candidate counts this much, so that a real seal among them stands out.
constexpr float kUnboxedWeight = 0.05F;

LearnerOptions overridden(LearnerOptions learner, const FitOptions& options) {
  learner.variant = options.variant.value_or(learner.variant);
  learner.rate = options.rate.value_or(learner.rate);
  learner.epochs = options.epochs.value_or(learner.epochs);
  learner.seed = options.seed;
  return learner;
}

/// A classifier that has not yet learned the unboxed candidates by heart.
SealClassifier first_opinion(const Lessons& lessons, const LearnerOptions& learner) {
  std::vector<SealSample> lightened;
  for (const SealSample* sample : lessons.all_seal_samples()) {
    lightened.push_back(*sample);
    if (sample->label == SealSample::Label::unboxed) lightened.back().weight *= kUnboxedWeight;
  }
  std::vector<const SealSample*> samples;
  samples.reserve(lightened.size());
  for (const SealSample& sample : lightened) samples.push_back(&sample);
  return fit_seals(samples, learner, nullptr).classifier;
}

std::vector<ColourSample> some_colours(std::span<const MarkerSamples> pages) {
  std::vector<ColourSample> all;
  for (const MarkerSamples& page : pages) {
    for (const auto& seal : page.seals) {
      for (const cv::Vec3f& colour : seal) all.push_back({colour, true});
    }
    for (const cv::Vec3f& colour : page.others) all.push_back({colour, false});
  }
  constexpr std::size_t kMost = 3000;
  std::vector<ColourSample> some;
  for (std::size_t i = 0; i < all.size(); i += all.size() / kMost + 1) some.push_back(all[i]);
  return some;
}

}  // namespace

Fitted fit(std::span<const Example> examples, const FitOptions& options) {
  if (examples.empty()) throw Error("there is no annotated page to learn from");
  const Perceptrons* start = options.from ? &options.from->perceptrons() : nullptr;
  const Form form = options.form.value_or(Form::primal);
  Lessons lessons(examples, options);
  const std::vector<Marker> known = start != nullptr ? start->finder.markers : std::vector<Marker>();
  lessons.gather_colours(known);
  const std::vector<Marker> markers =
      add_markers(known, lessons.colours, form, overridden(marker_learner_defaults(), options));
  if (markers.size() > known.size()) lessons.gather_seals(markers);
  auto pixels = fit_pixels(lessons.take_pixels(), form, overridden(pixel_learner_defaults(), options),
                           start != nullptr ? &start->pixel.linear : nullptr);
  const LearnerOptions learner = overridden(seal_learner_defaults(), options);
  const auto boxes = options.complete
                         ? std::vector<std::vector<cv::Rect>>(examples.size())
                         : leave_out_unboxed(lessons.seals, start != nullptr ? start->finder.classifier
                                                                             : first_opinion(lessons, learner));
  std::vector<UnboxedSeal> unboxed;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    for (const cv::Rect& box : boxes[i]) unboxed.push_back({examples[i].name, box});
    if (!boxes[i].empty())
      std::erase_if(lessons.varied[i],
                    [](const SealSample& sample) { return sample.label == SealSample::Label::unboxed; });
  }
  FittedSeals seals =
      fit_seals(lessons.all_seal_samples(), learner, start != nullptr ? &start->finder.classifier : nullptr);
  seals.classifier.caution = options.caution.value_or(start != nullptr ? start->finder.classifier.caution : 1);
  // Through its file and back, so that the model in hand is the one that is saved.
  const Model model(Perceptrons{{markers, std::move(seals.classifier)}, {std::move(pixels.separator)}});
  return {Model::from_json(model.to_json()), std::move(pixels.epochs), std::move(seals.epochs),
          some_colours(lessons.colours), std::move(unboxed)};
}

}  // namespace redseal::training
