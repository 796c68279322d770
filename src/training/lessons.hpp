#pragma once

#include <functional>
#include <span>
#include <vector>

#include "learn/samples.hpp"
#include "redseal/fit_options.hpp"
#include "training/marker_fit.hpp"
#include "training/seal_sampling.hpp"

namespace redseal::training {

/// What the pages teach, page by page, in a memory that is bounded whatever their number.
class Lessons {
 public:
  Lessons(std::span<const Example> examples, const FitOptions& options);

  /// With `markers` to start from, also does gather_seals(), to save reading the pages again.
  void gather_colours(std::span<const Marker> markers);
  /// Takes the seal and pixel samples.
  void gather_seals(std::span<const Marker> markers);

  std::vector<const SealSample*> all_seal_samples() const;
  /// What is worked out from boxes is left out when there is plenty from masks.
  std::vector<learn::Samples> take_pixels();

  std::vector<MarkerSamples> colours;
  std::vector<std::vector<SealSample>> seals;
  std::vector<std::vector<SealSample>> varied;

 private:
  void for_each_page(const std::function<void(std::size_t, const LabelledPage&, const Overview&)>& visit) const;
  void gather_seals(std::size_t i, const LabelledPage& page, const Overview& overview, std::span<const Marker> markers);
  std::uint64_t seed(std::size_t page) const { return options_.seed * 1000003 + page; }
  std::size_t folder_size(std::size_t page) const { return folder_sizes_[examples_[page].folder]; }
  int variations(std::size_t page) const;

  std::span<const Example> examples_;
  const FitOptions& options_;
  std::vector<std::size_t> folder_sizes_;
  std::size_t pages_with_variations_ = 0;
  std::vector<learn::Samples> painted_pixels_;
  std::vector<learn::Samples> boxed_pixels_;
};

}  // namespace redseal::training
