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

/// Calls `use(number, value)` for each feature of pixel `i`. The products let one separator rely on darkness on bare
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

  template <class Use>
  [[gnu::always_inline]] void visit(int i, Use use) const {
    const float print = printed(page_[i]);
    const float black = ramp(1 - page_[i], 0.55F, 0.85F);
    int number = 0;
    const auto emit = [&](auto... values) { (use(number++, values), ...); };
    emit(amount_[i], smooth_[i], by_colour_[i], near_[i], wide_[i], share_[i], 1 - page_[i]);
    emit(print, print * amount_[i], print * smooth_[i], print * by_colour_[i], print * near_[i], print * wide_[i],
         print * share_[i], print * carried_[i]);
    emit(black, black * amount_[i], black * smooth_[i], black * by_colour_[i], black * carried_[i]);
  }

  std::array<float, kPixelFeatures> at(int i) const {
    std::array<float, kPixelFeatures> features{};
    visit(i, [&](int number, float value) { features[number] = value; });
    return features;
  }

 private:
  const float *amount_, *smooth_, *by_colour_, *near_, *wide_, *share_, *page_, *carried_;
};

}  // namespace redseal
