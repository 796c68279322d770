#include "training/fit.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "ink/pixel_model.hpp"
#include "model/perceptrons.hpp"
#include "redseal/error.hpp"
#include "training/marker_fit.hpp"
#include "training/pixel_fit.hpp"
#include "training/pixel_sampling.hpp"
#include "training/seal_fit.hpp"
#include "training/unboxed.hpp"
#include "training/variation.hpp"

namespace redseal::training {
namespace {

/// Samples of all pages together, which bound the memory that training takes.
constexpr std::size_t kMarkerSamples = 120000;
constexpr std::size_t kPixelSamples = 200000;
constexpr std::size_t kSealSamples = 400000;
/// In the first round from scratch, an unboxed candidate counts this much, so that a real seal among them stands out.
constexpr float kUnboxedWeight = 0.05F;

LearnerOptions overridden(LearnerOptions learner, const FitOptions& options) {
  learner.variant = options.variant.value_or(learner.variant);
  learner.rate = options.rate.value_or(learner.rate);
  learner.epochs = options.epochs.value_or(learner.epochs);
  learner.seed = options.seed;
  return learner;
}

/// What the pages teach, page by page.
class Lessons {
 public:
  Lessons(std::span<const Example> examples, const FitOptions& options)
      : pixels(examples.size(), learn::Samples(kPixelFeatures)),
        colours(examples.size()),
        seals(examples.size()),
        varied(examples.size()),
        examples_(examples),
        options_(options) {}

  /// Also takes the seal samples when there is a marker to start from, to save reading the pages again.
  void gather_colours(const Perceptrons* start) {
    for_each_page([&](std::size_t i, const LabelledPage& page, const Overview& overview) {
      const std::size_t quota = std::clamp<std::size_t>(kMarkerSamples / examples_.size(), 16, 2000);
      colours[i] = sample_marker(page, overview, quota, seed(i));
      if (start != nullptr) gather_seals(i, page, overview, start->finder.marker);
    });
  }

  void gather_seals(const Marker& marker) {
    for_each_page([&](std::size_t i, const LabelledPage& page, const Overview& overview) {
      gather_seals(i, page, overview, marker);
    });
  }

  std::vector<const SealSample*> all_seal_samples() const {
    std::vector<const SealSample*> all;
    for (const auto* pages : {&seals, &varied}) {
      for (const auto& page : *pages) {
        for (const SealSample& sample : page) all.push_back(&sample);
      }
    }
    return all;
  }

  std::vector<learn::Samples> pixels;
  std::vector<MarkerSamples> colours;
  std::vector<std::vector<SealSample>> seals;
  std::vector<std::vector<SealSample>> varied;

 private:
  std::uint64_t seed(std::size_t page) const { return options_.seed * 1000003 + page; }

  template <class Visit>
  void for_each_page(Visit visit) const {
    tbb::parallel_for(std::size_t{0}, examples_.size(), [&](std::size_t i) {
      // A thread that waits inside OpenCV must not start on another page, or pages pile up in memory.
      tbb::this_task_arena::isolate([&] {
        const LabelledPage page = examples_[i].load();
        visit(i, page, Overview(*page.page));
      });
    });
  }

  void gather_seals(std::size_t i, const LabelledPage& page, const Overview& overview, const Marker& marker) {
    pixels[i] = sample_pixels(page, marker, std::min<std::size_t>(kPixelSamples / examples_.size(), 6000), seed(i));
    const std::size_t quota = std::max<std::size_t>(kSealSamples / examples_.size() / (1 + options_.variations), 8);
    seals[i] = sample_seals(page, overview, marker, quota);
    varied[i].clear();
    for (int variation = 0; variation < options_.variations; ++variation) {
      const LabelledPage copy = vary(page, seed(i) * 1009 + variation);
      std::ranges::move(sample_seals(copy, Overview(*copy.page), marker, quota), std::back_inserter(varied[i]));
    }
  }

  std::span<const Example> examples_;
  const FitOptions& options_;
};

/// A classifier that has not yet learned the unboxed candidates by heart.
SealClassifier first_opinion(const Lessons& lessons, const LearnerOptions& learner) {
  std::vector<SealSample> lightened;
  for (const SealSample* sample : lessons.all_seal_samples()) {
    lightened.push_back(*sample);
    if (sample->label == SealSample::Label::unboxed) lightened.back().weight *= kUnboxedWeight;
  }
  std::vector<const SealSample*> samples;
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
  lessons.gather_colours(start);

  // Every remembered candidate was measured with the old marker, so it changes only for ink that it cannot see.
  const bool keep_marker = start != nullptr && marks_ink(start->finder.marker, lessons.colours);
  const Marker marker = keep_marker ? start->finder.marker
                                    : fit_marker(lessons.colours, form, overridden(marker_learner_defaults(), options),
                                                 start != nullptr ? &start->finder.marker : nullptr);
  if (!keep_marker) lessons.gather_seals(marker);
  auto pixels = fit_pixels(lessons.pixels, form, overridden(pixel_learner_defaults(), options),
                           start != nullptr ? &start->pixel.linear : nullptr);
  lessons.pixels.clear();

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
  // Through its file and back, so that the model in hand is the one that is saved.
  const Model model(Perceptrons{{marker, std::move(seals.classifier)}, {std::move(pixels.separator)}});
  return {Model::from_json(model.to_json()), std::move(pixels.epochs), std::move(seals.epochs),
          some_colours(lessons.colours), std::move(unboxed)};
}

}  // namespace redseal::training
