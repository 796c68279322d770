#include "training/lessons.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "ink/pixel_model.hpp"
#include "training/pixel_sampling.hpp"
#include "training/variation.hpp"

namespace redseal::training {
namespace {

/// Of all pages together.
constexpr std::size_t kMarkerSamples = 120000;
constexpr std::size_t kSealSamples = 1000000;
/// Of each folder.
constexpr std::size_t kPixelSamples = 200000;
constexpr std::size_t kPlentyOfPixels = 50000;
/// A folder of this many pages is varied enough, and each of its pages counts less.
constexpr std::size_t kLargeFolder = 200;
/// So few pages show too little of what a seal is, and what is none.
constexpr std::size_t kFewPages = 24;
constexpr int kVariationsOfFew = 10;

}  // namespace

Lessons::Lessons(std::span<const Example> examples, const FitOptions& options)
    : colours(examples.size()),
      seals(examples.size()),
      varied(examples.size()),
      examples_(examples),
      options_(options),
      folder_sizes_(std::ranges::max_element(examples, {}, &Example::folder)->folder + 1),
      painted_pixels_(examples.size(), learn::Samples(kPixelFeatures)),
      boxed_pixels_(painted_pixels_) {
  for (const Example& example : examples) ++folder_sizes_[example.folder];
  for (std::size_t i = 0; i < examples.size(); ++i) pages_with_variations_ += 1 + variations(i);
}

int Lessons::variations(std::size_t page) const {
  const int wanted = options_.from || examples_.size() > kFewPages ? 0 : kVariationsOfFew;
  return folder_size(page) < kLargeFolder ? options_.variations.value_or(wanted) : 0;
}

void Lessons::for_each_page(const std::function<void(std::size_t, const LabelledPage&, const Overview&)>& visit) const {
  tbb::parallel_for(std::size_t{0}, examples_.size(), [&](std::size_t i) {
    // A thread that waits inside OpenCV must not start on another page, or pages pile up in memory.
    tbb::this_task_arena::isolate([&] {
      const LabelledPage page = examples_[i].load();
      visit(i, page, Overview(*page.page));
    });
  });
}

void Lessons::gather_colours(std::span<const Marker> markers) {
  for_each_page([&](std::size_t i, const LabelledPage& page, const Overview& overview) {
    const std::size_t quota = std::clamp<std::size_t>(kMarkerSamples / examples_.size(), 16, 2000);
    colours[i] = sample_marker(page, overview, quota, seed(i));
    if (!markers.empty()) gather_seals(i, page, overview, markers);
  });
}

void Lessons::gather_seals(std::span<const Marker> markers) {
  for_each_page([&](std::size_t i, const LabelledPage& page, const Overview& overview) {
    gather_seals(i, page, overview, markers);
  });
}

void Lessons::gather_seals(std::size_t i, const LabelledPage& page, const Overview& overview,
                           std::span<const Marker> markers) {
  const std::size_t pixel_quota = kPixelSamples / folder_size(i) / (folder_size(i) < kLargeFolder ? 1 : 4);
  (page.labels.pixels.empty() ? boxed_pixels_ : painted_pixels_)[i] =
      sample_pixels(page, markers, std::min<std::size_t>(pixel_quota, 5000), seed(i));
  const std::size_t quota = std::max<std::size_t>(kSealSamples / pages_with_variations_, 8);
  const auto add = [&](const LabelledPage& labelled, const Overview& reduced, std::vector<SealSample>& samples) {
    for (const Marker& marker : markers)
      std::ranges::move(sample_seals(labelled, reduced, marker, quota), std::back_inserter(samples));
  };
  seals[i].clear();
  varied[i].clear();
  add(page, overview, seals[i]);
  for (int variation = 0; variation < variations(i); ++variation) {
    const LabelledPage copy = vary(page, seed(i) * 1009 + variation);
    add(copy, Overview(*copy.page), varied[i]);
  }
}

std::vector<const SealSample*> Lessons::all_seal_samples() const {
  std::vector<const SealSample*> all;
  for (const auto* pages : {&seals, &varied}) {
    for (const auto& page : *pages) {
      for (const SealSample& sample : page) all.push_back(&sample);
    }
  }
  return all;
}

std::vector<learn::Samples> Lessons::take_pixels() {
  std::vector<learn::Samples> pages = std::move(painted_pixels_);
  std::size_t painted = 0;
  for (const learn::Samples& page : pages) painted += page.size();
  if (painted < kPlentyOfPixels) std::ranges::move(boxed_pixels_, std::back_inserter(pages));
  boxed_pixels_.clear();
  return pages;
}

}  // namespace redseal::training
