#include <cmath>

#include "ink/plane.hpp"
#include "seal/close_up_sums.hpp"
#include "seal/features.hpp"
#include "vectorised.hpp"

namespace redseal {

REDSEAL_VECTORISED void add_colour_features(const CloseUp& close_up, Features& features) {
  const float* ink = close_up.ink[0];
  const float* along = close_up.along[0];
  const float* across = close_up.across[0];
  const float* dark = close_up.dark[0];
  const float* inside = close_up.inside[0];
  const float* on_page = close_up.on_page[0];

  const auto weight = [&](int i) { return ink[i] * ink[i] * inside[i]; };
  const double total = sum_within(weight);
  const auto ink_along = static_cast<float>(ratio(sum_within([&](int i) { return weight(i) * along[i]; }), total));
  const auto ink_across = static_cast<float>(ratio(sum_within([&](int i) { return weight(i) * across[i]; }), total));
  const auto ink_dark = static_cast<float>(ratio(sum_within([&](int i) { return weight(i) * dark[i]; }), total));
  const float chroma = std::max(std::hypot(ink_along, ink_across), 1e-3F);
  features.add("ink_strength", std::log(close_up.ink_level / kMarked));
  features.add("ink_hue", std::atan2(ink_across, ink_along));
  features.add("ink_hue_distance", std::abs(std::atan2(ink_across, ink_along)));
  features.add("ink_purity", ratio(chroma, chroma + std::max(ink_dark, 0.0F)));

  // One ink, thick or thin, keeps its hue; gilded emblems and photographs do not.
  const float hue_x = ink_along / chroma;
  const float hue_y = ink_across / chroma;
  const auto off_hue = [&](int i) { return std::abs(across[i] * hue_x - along[i] * hue_y); };
  features.add("hue_spread",
               std::sqrt(ratio(sum_within([&](int i) { return weight(i) * off_hue(i); }), total * chroma)));
  const double area = sum_within([&](int i) { return inside[i]; });
  features.add("other_colour_inside",
               std::sqrt(ratio(sum_within([&](int i) { return off_hue(i) * inside[i]; }), area)));

  const auto bare = [&](int i) { return std::max(1 - 2 * ink[i], 0.0F); };
  const auto gap = [&](int i) { return bare(i) * inside[i]; };
  const auto around = [&](int i) { return bare(i) * (on_page[i] - inside[i]); };
  const auto light = [&](int i) { return std::max(1 - 8 * std::abs(dark[i]), 0.0F); };
  const auto tinted = [&](int i) { return std::abs(along[i]) + std::abs(across[i]); };
  const double gap_area = sum_within(gap) + 1;
  const double around_area = sum_rows(0, CloseUp::kSide, around) + 1;
  features.add("print_inside", std::sqrt(sum_within([&](int i) { return gap(i) * std::abs(dark[i]); }) / gap_area));
  features.add("hidden", std::sqrt(close_up.hidden));
  // A seal is pressed over print; a logo has its own place.
  const auto printed = [&](int i) { return ramp(dark[i] - ink[i] * ink_dark, 0.2F, 0.45F) * inside[i]; };
  features.add("print_crossing", std::sqrt(ratio(sum_within([&](int i) { return printed(i) * ink[i]; }), total)));
  // Pressed ink is patchy; printed ink is one flat tone.
  const auto solid = [&](int i) {
    return std::max(
               std::min(std::min(ink[i - 1], ink[i + 1]), std::min(ink[i - CloseUp::kSide], ink[i + CloseUp::kSide])) -
                   0.6F,
               0.0F) *
           inside[i];
  };
  const double solid_total = sum_within(solid);
  const auto tone = static_cast<float>(ratio(sum_within([&](int i) { return solid(i) * along[i]; }), solid_total));
  features.add("tone_spread",
               ratio(sum_within([&](int i) { return solid(i) * std::abs(along[i] - tone); }), solid_total * tone));
  features.add("paper_inside", sum_within([&](int i) { return gap(i) * light(i); }) / gap_area);
  features.add("paper_outside", sum_rows(0, CloseUp::kSide, [&](int i) { return around(i) * light(i); }) / around_area);
  features.add("colour_outside",
               std::sqrt(sum_rows(0, CloseUp::kSide, [&](int i) { return around(i) * tinted(i); }) / around_area));
}

}  // namespace redseal
