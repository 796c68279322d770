#include <array>
#include <cmath>
#include <span>

#include "seal/features.hpp"
#include "vectorised.hpp"

namespace redseal {
namespace {

constexpr int kAngles = 96;
constexpr int kRadii = CloseUp::kSide / 2;
constexpr int kMostRepeats = 28;
constexpr int kRim = CloseUp::kRadius;
/// A pixel is inked from this share of the strong ink.
constexpr float kInked = 0.45F;

using Circle = std::array<float, kAngles>;
using Table = std::array<std::array<int, kAngles>, kRadii>;

/// The close-up pixel at each radius and angle, where radii follow the outline.
Table polar_table(bool elliptic) {
  Table table{};
  for (int angle = 0; angle < kAngles; ++angle) {
    cv::Point2d unit(std::cos(2 * CV_PI * (angle + 0.5) / kAngles), std::sin(2 * CV_PI * (angle + 0.5) / kAngles));
    if (!elliptic) unit /= std::max(std::abs(unit.x), std::abs(unit.y));
    for (int radius = 0; radius < kRadii; ++radius) {
      const cv::Point2d at = unit * (radius + 0.5) + cv::Point2d(kRadii, kRadii);
      table[radius][angle] = static_cast<int>(at.y) * CloseUp::kSide + static_cast<int>(at.x);
    }
  }
  return table;
}

struct Polar {
  Polar(const CloseUp& close_up, bool elliptic) {
    static const std::array tables = {polar_table(false), polar_table(true)};
    const Table& table = tables[elliptic ? 1 : 0];
    for (int radius = 0; radius < kRadii; ++radius) {
      const float* counted = radius < kRim + 2 ? close_up.in_box.data() : close_up.on_page.data();
      for (int angle = 0; angle < kAngles; ++angle) {
        seen[radius][angle] = counted[table[radius][angle]];
        ink[radius][angle] = close_up.ink[table[radius][angle]] * seen[radius][angle];
      }
    }
    for (int radius = 0; radius < kRadii; ++radius) {
      for (int angle = 1; angle < kAngles; ++angle) ink_ahead[radius][angle - 1] = ink[radius][angle];
      ink_ahead[radius].back() = ink[radius].front();
    }
    for (int angle = 0; angle < kAngles; ++angle) {
      const auto dark = [&](int radius) { return close_up.dark[table[radius][angle]]; };
      rim_dark[angle] = dark(kRim - 1);
      rim_contrast[angle] = std::max({dark(kRim - 3), dark(kRim - 2), dark(kRim - 1), dark(kRim)}) -
                            (std::min(dark(kRim - 6), dark(kRim - 5)) + dark(kRim + 3)) / 2;
    }
  }

  /// For each angle, the most ink at radii [from, to).
  Circle strongest(int from, int to) const {
    Circle most{};
    for (int radius = from; radius < to; ++radius) {
      for (int angle = 0; angle < kAngles; ++angle) most[angle] = greater(most[angle], ink[radius][angle]);
    }
    return most;
  }

  Circle mean(int from, int to) const {
    Circle sum{};
    for (int radius = from; radius < to; ++radius) {
      for (int angle = 0; angle < kAngles; ++angle) sum[angle] += ink[radius][angle];
    }
    for (float& value : sum) value /= static_cast<float>(to - from);
    return sum;
  }

  alignas(64) std::array<Circle, kRadii> ink;
  std::array<Circle, kRadii> ink_ahead;  ///< At the next angle.
  std::array<Circle, kRadii> seen;
  Circle rim_dark;
  Circle rim_contrast;  ///< In darkness, which stays sharp where a small or faint seal's colour is smeared.
};

template <class Term>
float sum_angles(Term term) {
  return lane_sums(0, kAngles, [&](std::ptrdiff_t angle) { return std::array{term(angle)}; })[0];
}

/// Sums over the angles of a radius, or means over a band of radii.
struct Band {
  double seen = 0;
  double mean = 0;
  double around = 0;   ///< The change from one angle to the next.
  double outward = 0;  ///< The change from one radius to the next.
};

REDSEAL_VECTORISED std::array<Band, kRadii> sum_circles(const Polar& polar) {
  std::array<Band, kRadii> circles;
  for (int radius = 0; radius < kRadii; ++radius) {
    const Circle &ink = polar.ink[radius], &seen = polar.seen[radius], &inner = polar.ink[std::max(radius - 1, 0)];
    const Circle& next = polar.ink_ahead[radius];
    const auto [count, sum, around, outward] = lane_sums(0, kAngles, [&](std::ptrdiff_t a) {
      return std::array{seen[a], ink[a], std::abs(ink[a] - next[a]), std::abs(ink[a] - inner[a]) * seen[a]};
    });
    circles[radius] = {count, sum, around, outward};
  }
  return circles;
}

void add_profile(const Polar& polar, Features& features) {
  const std::array<Band, kRadii> circles = sum_circles(polar);
  const auto measure_band = [&](int from, int to) {
    Band sum;
    for (const Band& circle : std::span(circles).subspan(from, to - from))
      sum = {sum.seen + circle.seen, sum.mean + circle.mean, sum.around + circle.around, sum.outward + circle.outward};
    return Band{1, ratio(sum.mean, sum.seen), ratio(sum.around, sum.seen), ratio(sum.outward, sum.seen)};
  };
  const Band core = measure_band(0, 9);
  const Band inner = measure_band(9, 15);
  const Band middle = measure_band(15, 22);
  const Band text = measure_band(22, 31);
  const Band gutter = measure_band(31, 33);
  const Band rim = measure_band(33, kRim);
  features.add("ink_core", core.mean);
  features.add("ink_inner", inner.mean);
  features.add("ink_middle", middle.mean);
  features.add("ink_text_band", text.mean);
  features.add("ink_gutter", gutter.mean);
  features.add("ink_rim", rim.mean);
  features.add("ink_just_outside", std::sqrt(measure_band(kRim + 2, kRim + 6).mean));
  features.add("ink_outside", std::sqrt(measure_band(kRim + 6, kRadii).mean));
  features.add("middle_change_around", ratio(middle.around, middle.mean + 0.05));
  features.add("middle_change_outward", ratio(middle.outward, middle.mean + 0.05));
  features.add("text_change_around", ratio(text.around, text.mean + 0.05));
  features.add("text_change_outward", ratio(text.outward, text.mean + 0.05));
  features.add("rim_change_around", ratio(rim.around, rim.mean + 0.05));

  // Rings and frames show in the mean over all angles, where text and drawings cancel out.
  std::array<double, kRadii> profile{};
  std::ranges::transform(circles, profile.begin(), [](const Band& circle) { return ratio(circle.mean, circle.seen); });
  const auto* peak = std::max_element(&profile[kRim - 4], &profile[kRim + 1]);
  features.add("rim_over_gutter", ratio(*peak - *std::min_element(&std::as_const(profile)[kRim - 8], peak), *peak));
  features.add("rim_over_outside", ratio(*peak - profile[kRim + 2], *peak + 0.05));
  double ripple = 0;
  for (int radius = 15; radius < kRim - 4; ++radius) ripple += std::abs(profile[radius] - profile[radius - 1]);
  features.add("inner_rings", std::sqrt(ripple));
}

/// For each angle, the outermost stretch near the rim that has half of the ink at `rim`.
struct Strokes {
  alignas(64) std::array<int, kAngles> edge;
  std::array<int, kAngles> thickness;
};

REDSEAL_VECTORISED Strokes measure_strokes(const Polar& polar, const Circle& rim) {
  constexpr int kInnermostEdge = kRim - 4;
  constexpr int kOutermostEdge = kRim + 4;
  constexpr int kThickest = 10;
  // Going outward, each inked radius is the edge so far.
  Strokes strokes{};
  alignas(64) std::array<int, kAngles> inked_for{};
  for (int radius = kInnermostEdge - kThickest; radius <= kOutermostEdge; ++radius) {
    for (int angle = 0; angle < kAngles; ++angle) {
      const int inked = polar.ink[radius][angle] >= rim[angle] / 2 ? -1 : 0;
      const int length = inked_for[angle] = (inked_for[angle] + 1) & inked;
      strokes.edge[angle] += (radius - strokes.edge[angle]) & inked;
      strokes.thickness[angle] += ((length < kThickest ? length : kThickest) - strokes.thickness[angle]) & inked;
    }
  }
  return strokes;
}

void add_outline(const Polar& polar, Features& features) {
  constexpr float kFaint = 0.18F;
  constexpr float kPrint = 0.45F;
  const Circle rim = polar.strongest(kRim - 4, kRim + 2);
  const Circle& seen = polar.seen[kRim - 2];
  const Strokes strokes = measure_strokes(polar, rim);
  int count = 0, inked = 0, faint = 0, hidden = 0, on_edge = 0, offset = 0, offset_squares = 0, thickness = 0,
      thickness_squares = 0, gap = 0, longest_gap = 0;
  for (int angle = 0; angle < kAngles; ++angle) {
    const auto is_seen = static_cast<int>(seen[angle]);
    const int is_faint = is_seen & (rim[angle] > kFaint ? 1 : 0);
    const int is_hidden = (is_seen - is_faint) & (polar.rim_dark[angle] > kPrint ? 1 : 0);
    const int beyond = strokes.edge[angle] - kRim;
    count += is_seen;
    inked += is_seen & (rim[angle] > kInked ? 1 : 0);
    faint += is_faint;
    hidden += is_hidden;
    gap = (gap + is_seen - is_hidden) * (1 - is_faint);
    longest_gap = std::max(longest_gap, gap);
    on_edge += is_faint & (std::abs(beyond + 1) <= 1 ? 1 : 0);
    offset += is_faint * beyond;
    offset_squares += is_faint * beyond * beyond;
    thickness += is_faint * strokes.thickness[angle];
    thickness_squares += is_faint * strokes.thickness[angle] * strokes.thickness[angle];
  }
  const auto deviation = [&](double sum, double squares) {
    return std::sqrt(std::max(ratio(squares, faint) - std::pow(ratio(sum, faint), 2), 0.0));
  };
  features.add("outline_seen", ratio(count, kAngles));
  const float dark_line =
      sum_angles([&](std::ptrdiff_t a) { return seen[a] * std::clamp(polar.rim_contrast[a] * 12, 0.0F, 1.0F); });
  features.add("outline_dark", ratio(dark_line, count));
  features.add("outline_inked", ratio(inked, count));
  features.add("outline_faint", ratio(faint, count - hidden));
  features.add("outline_exact", ratio(on_edge, count - hidden));
  features.add("outline_gap", std::sqrt(ratio(longest_gap, count)));
  features.add("outline_wobble", deviation(offset, offset_squares));
  features.add("outline_thickness", ratio(thickness, faint));
  features.add("outline_thickness_spread", deviation(thickness, thickness_squares));
}

/// Means over `Count` equal sectors of those that are mostly seen, in rising order.
template <int Count>
std::vector<double> sector_means(const Circle& values, const Circle& seen) {
  constexpr int kWidth = kAngles / Count;
  std::vector<double> means;
  for (int sector = 0; sector < Count; ++sector) {
    double sum = 0;
    double count = 0;
    for (int step = 0; step < kWidth; ++step) {
      const int angle = (sector * kWidth + step + kAngles - kWidth / 2) % kAngles;
      sum += values[angle] * seen[angle];
      count += seen[angle];
    }
    if (count >= kWidth / 2.0) means.push_back(sum / count);
  }
  if (means.empty()) means.push_back(0);
  std::ranges::sort(means);
  return means;
}

void add_sectors(const Polar& polar, Features& features) {
  const auto text = sector_means<12>(polar.strongest(21, 30), polar.seen[26]);
  features.add("text_weakest_sector", text.front());
  features.add("text_median_sector", text[text.size() / 2]);
  const auto rim = sector_means<4>(polar.strongest(kRim - 4, kRim + 1), polar.seen[kRim - 2]);
  features.add("outline_weakest_side", rim.front());
  const auto beyond = sector_means<4>(polar.strongest(kRim + 3, kRadii), polar.seen[kRim + 4]);
  features.add("outside_fullest_side", beyond.back());
  features.add("outside_second_side", beyond[beyond.size() - std::min<std::size_t>(2, beyond.size())]);
  // Ink that runs on across the outline, as where a candidate is part of something larger.
  Circle crossing = polar.ink[kRim - 1];
  for (int radius = kRim; radius < kRim + 5; ++radius) {
    for (int angle = 0; angle < kAngles; ++angle) crossing[angle] = std::min(crossing[angle], polar.ink[radius][angle]);
  }
  features.add("outline_crossed", std::sqrt(sum_angles([&](std::ptrdiff_t a) { return crossing[a]; }) / kAngles));
}

using Waves = std::array<std::array<Circle, 2>, kMostRepeats + 1>;

/// The cosine and the sine that repeat n times round the circle.
[[gnu::noinline]] const Waves& waves() {
  alignas(64) static const Waves table = [] {
    Waves made{};
    for (int a = 0; a < kAngles; ++a) {
      made[1][0][a] = static_cast<float>(std::cos(2 * CV_PI * a / kAngles));
      made[1][1][a] = static_cast<float>(std::sin(2 * CV_PI * a / kAngles));
    }
    for (int n = 2; n <= kMostRepeats; ++n) {
      for (int a = 0; a < kAngles; ++a) {
        for (const int part : {0, 1}) made[n][part][a] = made[1][part][n * a % kAngles];
      }
    }
    return made;
  }();
  return table;
}

/// The greatest share of the variation round the circle that repeats some number of times from `fewest` to `most`.
REDSEAL_VECTORISED double periodic_share(const Circle& ink, int fewest, int most) {
  float strongest = 0;
  for (const std::array<Circle, 2>& wave : std::span(waves()).subspan(fewest, most - fewest + 1)) {
    const auto [cosine, sine] = lane_sums(0, kAngles, [&](std::ptrdiff_t a) {
      return std::array{ink[a] * wave[0][a], ink[a] * wave[1][a]};
    });
    strongest = greater(strongest, cosine * cosine + sine * sine);
  }
  const auto [sum, squares] = lane_sums(0, kAngles, [&](std::ptrdiff_t a) {
    return std::array{ink[a], ink[a] * ink[a]};
  });
  return std::sqrt(2 * strongest / kAngles / (squares - sum * sum / kAngles + 0.5));
}

/// A star has five points, ring text a character every few degrees, and an ornament a few exact repeats.
void add_repeats(const Polar& polar, Features& features) {
  const Circle text = polar.mean(23, 31);
  features.add("five_points", periodic_share(polar.mean(6, 12), 5, 5));
  features.add("middle_repeats", periodic_share(polar.mean(13, 22), 2, 8));
  features.add("text_repeats_few", periodic_share(text, 2, 8));
  features.add("text_repeats_many", periodic_share(text, 9, kMostRepeats));
}

}  // namespace

void add_radial_features(const CloseUp& close_up, bool elliptic, Features& features) {
  const Polar polar(close_up, elliptic);
  add_profile(polar, features);
  add_outline(polar, features);
  add_sectors(polar, features);
  add_repeats(polar, features);
}

}  // namespace redseal
