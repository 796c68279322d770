#include <cmath>

#include "ink/plane.hpp"
#include "seal/close_up_sums.hpp"
#include "seal/features.hpp"

namespace redseal {

REDSEAL_VECTORISED void add_colour_features(const CloseUp& close_up, Features& features) {
  constexpr int kSide = CloseUp::kSide;
  const CloseUp::Plane &ink = close_up.ink, &along = close_up.along, &across = close_up.across, &dark = close_up.dark;
  const CloseUp::Plane &inside = close_up.inside, &on_page = close_up.on_page;
  using Index = std::ptrdiff_t;

  const auto weight = [&](Index i) { return ink[i] * ink[i] * inside[i]; };
  // Pressed ink is patchy; printed ink is one flat tone.
  const auto solid = [&](Index i) {
    return greater(lesser(lesser(ink[i - 1], ink[i + 1]), lesser(ink[i - kSide], ink[i + kSide])) - 0.6F, 0) *
           inside[i];
  };
  const auto [area, total, alongs, acrosses, darks, solid_total, tones] = sum_within([&](Index i) {
    return std::array{inside[i],           weight(i), weight(i) * along[i], weight(i) * across[i],
                      weight(i) * dark[i], solid(i),  solid(i) * along[i]};
  });
  const auto ink_along = static_cast<float>(ratio(alongs, total));
  const auto ink_across = static_cast<float>(ratio(acrosses, total));
  const auto ink_dark = static_cast<float>(ratio(darks, total));
  const auto tone = static_cast<float>(ratio(tones, solid_total));
  const float chroma = std::max(std::hypot(ink_along, ink_across), 1e-3F);

  // One ink, thick or thin, keeps its hue; gilded emblems and photographs do not.
  const float hue_x = ink_along / chroma;
  const float hue_y = ink_across / chroma;
  const auto bare = [&](Index i) { return greater(1 - 2 * ink[i], 0); };
  const auto light = [&](Index i) { return greater(1 - 8 * std::abs(dark[i]), 0); };
  const auto [ink_off_hue, all_off_hue, off_tone, crossing, gaps, dark_gaps, light_gaps] = sum_within([&](Index i) {
    const float off_hue = std::abs(across[i] * hue_x - along[i] * hue_y);
    // A seal is pressed over print; a logo has its own place.
    const float printed = ramp(dark[i] - ink[i] * ink_dark, 0.2F, 0.45F) * inside[i];
    const float gap = bare(i) * inside[i];
    return std::array{
        weight(i) * off_hue,     off_hue * inside[i], solid(i) * std::abs(along[i] - tone), printed * ink[i], gap,
        gap * std::abs(dark[i]), gap * light(i)};
  });
  const auto [around, light_around, tinted_around] = sum_all([&](Index i) {
    const float outside = bare(i) * (on_page[i] - inside[i]);
    return std::array{outside, outside * light(i), outside * (std::abs(along[i]) + std::abs(across[i]))};
  });

  features.add("ink_strength", std::log(close_up.ink_level / kMarked));
  features.add("ink_hue", std::atan2(ink_across, ink_along));
  features.add("ink_hue_distance", std::abs(std::atan2(ink_across, ink_along)));
  features.add("ink_purity", ratio(chroma, chroma + std::max(ink_dark, 0.0F)));
  features.add("hue_spread", std::sqrt(ratio(ink_off_hue, total * chroma)));
  features.add("other_colour_inside", std::sqrt(ratio(all_off_hue, area)));
  features.add("print_inside", std::sqrt(dark_gaps / (gaps + 1)));
  features.add("hidden", std::sqrt(close_up.hidden));
  features.add("print_crossing", std::sqrt(ratio(crossing, total)));
  features.add("tone_spread", ratio(off_tone, solid_total * tone));
  features.add("paper_inside", light_gaps / (gaps + 1));
  features.add("paper_outside", light_around / (around + 1));
  features.add("colour_outside", std::sqrt(tinted_around / (around + 1)));
}

}  // namespace redseal
