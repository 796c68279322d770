#pragma once

#include <array>
#include <span>
#include <string_view>

#include "ink/separation.hpp"
#include "learn/perceptron.hpp"

namespace redseal {

/// The perceptron that tells, at full resolution, which pixels of a seal are ink. Its features are relative to the
/// seal's own ink, so they mean the same for any colour and strength.
struct PixelModel {
  learn::Linear linear;  ///< One weight for each of pixel_feature_names(). Clear pixels score about ±1.
};

inline std::span<const std::string_view> pixel_feature_names() {
  static constexpr std::string_view kNames[] = {"amount",
                                                "smooth_amount",
                                                "amount_by_colour",
                                                "near_colour",
                                                "wide_colour",
                                                "ink_share",
                                                "print_darkness",
                                                "print",
                                                "print_amount",
                                                "print_smooth_amount",
                                                "print_by_colour",
                                                "print_near_colour",
                                                "print_wide_colour",
                                                "print_ink_share",
                                                "print_carried_in",
                                                "black",
                                                "black_amount",
                                                "black_smooth_amount",
                                                "black_by_colour",
                                                "black_carried_in"};
  return kNames;
}

constexpr std::size_t kPixelFeatures = 20;
/// The first this many are 1 amid strong ink on bare paper, and the others 0.
constexpr std::size_t kBareFeatures = 6;

/// The features come in groups, each a factor times some values. That lets one separator rely on darkness on bare
/// paper, on colour under print, and on the neighbours under black.
class PixelFeatures {
 public:
  explicit PixelFeatures(const Separation& tile)
      : amount_(tile.amount[0]),
        smooth_(tile.smooth_amount[0]),
        by_colour_(tile.by_colour[0]),
        near_(tile.near_colour[0]),
        wide_(tile.wide_colour[0]),
        share_(tile.share[0]),
        page_(tile.page[0]),
        carried_(tile.carried[0]) {}

  /// Calls `use(factor, values...)` for each group of pixel `i`.
  template <class Use>
  void visit(std::ptrdiff_t i, Use use) const {
    use(1.0F, amount_[i], smooth_[i], by_colour_[i], near_[i], wide_[i], share_[i], 1 - page_[i]);
    use(printed(page_[i]), 1.0F, amount_[i], smooth_[i], by_colour_[i], near_[i], wide_[i], share_[i], carried_[i]);
    use(ramp(1 - page_[i], 0.55F, 0.85F), 1.0F, amount_[i], smooth_[i], by_colour_[i], carried_[i]);
  }

  std::array<float, kPixelFeatures> at(int i) const {
    std::array<float, kPixelFeatures> features{};
    int number = 0;
    visit(i, [&](float factor, auto... values) { ((features[number++] = factor * values), ...); });
    return features;
  }

 private:
  const float *amount_, *smooth_, *by_colour_, *near_, *wide_, *share_, *page_, *carried_;
};

}  // namespace redseal
