#include <array>
#include <cmath>
#include <numeric>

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
      const float* counted = radius < kRim + 2 ? close_up.in_box[0] : close_up.on_page[0];
      for (int angle = 0; angle < kAngles; ++angle) {
        seen[radius][angle] = counted[table[radius][angle]];
        ink[radius][angle] = close_up.ink[0][table[radius][angle]] * seen[radius][angle];
      }
    }
    for (int angle = 0; angle < kAngles; ++angle) {
      const auto dark = [&](int radius) { return close_up.dark[0][table[radius][angle]]; };
      rim_dark[angle] = dark(kRim - 1);
      rim_contrast[angle] = std::max({dark(kRim - 3), dark(kRim - 2), dark(kRim - 1), dark(kRim)}) -
                            (std::min(dark(kRim - 6), dark(kRim - 5)) + dark(kRim + 3)) / 2;
    }
  }

  /// For each angle, the most ink at radii [from, to).
  Circle strongest(int from, int to) const {
    Circle most{};
    for (int radius = from; radius < to; ++radius) {
      for (int angle = 0; angle < kAngles; ++angle) most[angle] = std::max(most[angle], ink[radius][angle]);
    }
    return most;
  }

  Circle mean(int from, int to) const {
    Circle sum{};
    for (int radius = from; radius < to; ++radius) {
      for (int angle = 0; angle < kAngles; ++angle) sum[angle] += ink[radius][angle] / static_cast<float>(to - from);
    }
    return sum;
  }

  std::array<Circle, kRadii> ink;
  std::array<Circle, kRadii> seen;
  Circle rim_dark;
  Circle rim_contrast;  ///< In darkness, which stays sharp where a small or faint seal's colour is smeared.
};

/// Sums in eight lanes, which vectorises and gives the same result on every CPU.
template <class Term>
float sum_angles(Term term) {
  std::array<float, 8> lanes{};
  for (int first = 0; first < kAngles; first += 8) {
    for (int lane = 0; lane < 8; ++lane) lanes[lane] += term(first + lane);
  }
  return std::accumulate(lanes.begin(), lanes.end(), 0.0F);
}

struct Band {
  double mean = 0;
  double around = 0;   ///< Mean change from one angle to the next.
  double outward = 0;  ///< Mean change from one radius to the next.
};

REDSEAL_VECTORISED Band measure_band(const Polar& polar, int from, int to) {
  Band band;
  double count = 0;
  for (int radius = from; radius < to; ++radius) {
    const Circle& ink = polar.ink[radius];
    const Circle& seen = polar.seen[radius];
    const Circle& inner = polar.ink[std::max(radius - 1, 0)];
    count += sum_angles([&](int a) { return seen[a]; });
    band.mean += sum_angles([&](int a) { return ink[a]; });
    Circle next;
    std::rotate_copy(ink.begin(), ink.begin() + 1, ink.end(), next.begin());
    band.around += sum_angles([&](int a) { return std::abs(ink[a] - next[a]); });
    band.outward += sum_angles([&](int a) { return std::abs(ink[a] - inner[a]) * seen[a]; });
  }
  return {ratio(band.mean, count), ratio(band.around, count), ratio(band.outward, count)};
}

void add_profile(const Polar& polar, Features& features) {
  const Band core = measure_band(polar, 0, 9);
  const Band inner = measure_band(polar, 9, 15);
  const Band middle = measure_band(polar, 15, 22);
  const Band text = measure_band(polar, 22, 31);
  const Band gutter = measure_band(polar, 31, 33);
  const Band rim = measure_band(polar, 33, kRim);
  features.add("ink_core", core.mean);
  features.add("ink_inner", inner.mean);
  features.add("ink_middle", middle.mean);
  features.add("ink_text_band", text.mean);
  features.add("ink_gutter", gutter.mean);
  features.add("ink_rim", rim.mean);
  features.add("ink_just_outside", std::sqrt(measure_band(polar, kRim + 2, kRim + 6).mean));
  features.add("ink_outside", std::sqrt(measure_band(polar, kRim + 6, kRadii).mean));
  features.add("middle_change_around", ratio(middle.around, middle.mean + 0.05));
  features.add("middle_change_outward", ratio(middle.outward, middle.mean + 0.05));
  features.add("text_change_around", ratio(text.around, text.mean + 0.05));
  features.add("text_change_outward", ratio(text.outward, text.mean + 0.05));
  features.add("rim_change_around", ratio(rim.around, rim.mean + 0.05));

  // Rings and frames show in the mean over all angles, where text and drawings cancel out.
  std::array<double, kRadii> profile{};
  for (int radius = 0; radius < kRadii; ++radius) {
    profile[radius] = ratio(sum_angles([&](int a) { return polar.ink[radius][a]; }),
                            sum_angles([&](int a) { return polar.seen[radius][a]; }));
  }
  const auto* peak = std::max_element(&profile[kRim - 4], &profile[kRim + 1]);
  features.add("rim_over_gutter", ratio(*peak - *std::min_element(&std::as_const(profile)[kRim - 8], peak), *peak));
  features.add("rim_over_outside", ratio(*peak - profile[kRim + 2], *peak + 0.05));
  double ripple = 0;
  for (int radius = 15; radius < kRim - 4; ++radius) ripple += std::abs(profile[radius] - profile[radius - 1]);
  features.add("inner_rings", std::sqrt(ripple));
}

void add_outline(const Polar& polar, Features& features) {
  constexpr float kFaint = 0.18F;
  constexpr float kPrint = 0.45F;
  const Circle rim = polar.strongest(kRim - 4, kRim + 2);
  const Circle& seen = polar.seen[kRim - 2];
  double count = 0, inked = 0, faint = 0, hidden = 0, on_edge = 0, offset = 0, offset_squares = 0, thickness = 0,
         thickness_squares = 0;
  int gap = 0;
  int longest_gap = 0;
  for (int angle = 0; angle < kAngles; ++angle) {
    if (seen[angle] == 0) continue;
    ++count;
    inked += rim[angle] > kInked ? 1 : 0;
    if (rim[angle] <= kFaint) {
      const bool printed = polar.rim_dark[angle] > kPrint;
      hidden += printed ? 1 : 0;
      longest_gap = std::max(longest_gap, printed ? gap : ++gap);
      continue;
    }
    gap = 0;
    ++faint;
    int edge = kRim + 4;
    while (polar.ink[edge][angle] < rim[angle] / 2) --edge;
    int start = edge;
    while (start > edge - 10 && polar.ink[start][angle] >= rim[angle] / 2) --start;
    on_edge += std::abs(edge - kRim + 1) <= 1 ? 1 : 0;
    offset += edge - kRim;
    offset_squares += (edge - kRim) * (edge - kRim);
    thickness += edge - start;
    thickness_squares += (edge - start) * (edge - start);
  }
  const auto deviation = [&](double sum, double squares) {
    return std::sqrt(std::max(ratio(squares, faint) - std::pow(ratio(sum, faint), 2), 0.0));
  };
  features.add("outline_seen", count / kAngles);
  const float dark_line =
      sum_angles([&](int a) { return seen[a] * std::clamp(polar.rim_contrast[a] * 12, 0.0F, 1.0F); });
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
  features.add("outline_crossed", std::sqrt(sum_angles([&](int a) { return crossing[a]; }) / kAngles));
}

/// The share of the variation round the circle that repeats `times` times.
REDSEAL_VECTORISED double periodic_share(const Circle& ink, int times) {
  static const auto waves = [] {
    std::array<std::array<Circle, 2>, kMostRepeats + 1> table{};
    for (int n = 0; n <= kMostRepeats; ++n) {
      for (int a = 0; a < kAngles; ++a) {
        table[n][0][a] = static_cast<float>(std::cos(2 * CV_PI * n * a / kAngles));
        table[n][1][a] = static_cast<float>(std::sin(2 * CV_PI * n * a / kAngles));
      }
    }
    return table;
  }();
  const float cosine = sum_angles([&](int a) { return ink[a] * waves[times][0][a]; });
  const float sine = sum_angles([&](int a) { return ink[a] * waves[times][1][a]; });
  const float sum = sum_angles([&](int a) { return ink[a]; });
  const float variation = sum_angles([&](int a) { return ink[a] * ink[a]; }) - sum * sum / kAngles;
  return std::sqrt(2 * (cosine * cosine + sine * sine) / kAngles / (variation + 0.5));
}

/// A star has five points, ring text a character every few degrees, and an ornament a few exact repeats.
void add_repeats(const Polar& polar, Features& features) {
  const auto strongest = [](const Circle& ink, int fewest, int most) {
    double share = 0;
    for (int times = fewest; times <= most; ++times) share = std::max(share, periodic_share(ink, times));
    return share;
  };
  const Circle text = polar.mean(23, 31);
  features.add("five_points", periodic_share(polar.mean(6, 12), 5));
  features.add("middle_repeats", strongest(polar.mean(13, 22), 2, 8));
  features.add("text_repeats_few", strongest(text, 2, 8));
  features.add("text_repeats_many", strongest(text, 9, kMostRepeats));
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
