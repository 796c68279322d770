#include <cmath>
#include <numeric>

#include "seal/close_up_sums.hpp"
#include "seal/features.hpp"

namespace redseal {
namespace {

constexpr int kSide = CloseUp::kSide;
constexpr int kMargin = CloseUp::kMargin;
using Index = std::ptrdiff_t;

REDSEAL_VECTORISED void add_strokes(const float* ink, const float* inside, Features& features) {
  const auto [area, amount, half_tones, edge, xx, yy, xy, diagonal, solid, open, grain] = sum_within([&](Index i) {
    const float dx = (ink[i + 1] - ink[i - 1]) * inside[i];
    const float dy = (ink[i + kSide] - ink[i - kSide]) * inside[i];
    constexpr int kStep = 3;
    const float left = ink[i - kStep], right = ink[i + kStep], up = ink[i - kStep * kSide],
                down = ink[i + kStep * kSide];
    return std::array{inside[i],
                      ink[i] * inside[i],
                      ink[i] * (1 - ink[i]) * inside[i],
                      std::sqrt(dx * dx + dy * dy),
                      dx * dx,
                      dy * dy,
                      dx * dy,
                      std::abs(dx * dy),
                      lesser(lesser(lesser(left, right), lesser(up, down)), ink[i]) * inside[i],
                      (1 - greater(greater(greater(left, right), greater(up, down)), ink[i])) * inside[i],
                      std::abs(4 * ink[i] - ink[i - 1] - ink[i + 1] - ink[i - kSide] - ink[i + kSide]) * inside[i]};
  });
  features.add("cover", ratio(amount, area));
  features.add("half_tones", ratio(half_tones, amount));
  features.add("edge_density", ratio(edge, area));
  features.add("stroke_width", std::log(ratio(amount + 1, edge + 1)));
  features.add("edge_sharpness", ratio(xx + yy, edge));
  features.add("one_direction", ratio(std::hypot(xx - yy, 2 * xy), xx + yy));
  features.add("diagonal_strokes", ratio(2 * diagonal, xx + yy));
  features.add("solid_ink", ratio(solid, amount));
  features.add("open_paper", ratio(open, area));
  features.add("grain", ratio(grain, edge));
}

/// Emblems, logos and ornaments are symmetric; writing is not.
REDSEAL_VECTORISED void add_symmetry(const float* ink, Features& features) {
  constexpr int kWidth = 48;
  constexpr int kInset = (kSide - kWidth) / 2;
  constexpr int kCount = kWidth * kWidth;
  // Less its first value, a flat interior has no variation, whatever the rounding.
  const float level = ink[kInset * kSide + kInset];
  alignas(64) std::array<float, kCount> interior, mirrored;
  for (int y = 0; y < kWidth; ++y) {
    const float* row = ink + (kInset + y) * kSide + kInset;
    for (int x = 0; x < kWidth; ++x) {
      interior[y * kWidth + x] = row[x] - level;
      mirrored[y * kWidth + x] = row[kWidth - 1 - x] - level;
    }
  }
  const auto [sum, squares, by_mirrored, by_turned] = lane_sums(0, kCount, [&](Index i) {
    return std::array{interior[i], interior[i] * interior[i], interior[i] * mirrored[i],
                      interior[i] * interior[kCount - 1 - i]};
  });
  const double mean_part = static_cast<double>(sum) * sum / kCount;
  features.add("mirror_symmetry", ratio(by_mirrored - mean_part, squares - mean_part));
  features.add("turn_symmetry", ratio(by_turned - mean_part, squares - mean_part));
}

/// Row y holds, for each column, the ink from the top of the outline down to before row y.
using RunningSums = std::array<std::array<float, kSide>, kSide - kMargin + 1>;

REDSEAL_VECTORISED void sum_downward(const float* __restrict ink, RunningSums& sums) {
  sums[kMargin] = {};
  for (int y = kMargin; y < kSide - kMargin; ++y) {
    for (int x = 0; x < kSide; ++x) sums[y + 1][x] = sums[y][x] + ink[y * kSide + x];
  }
}

/// Rows and columns are measured just within the outline.
constexpr int kFirstLine = kMargin + 1;
constexpr int kLines = kSide - 2 * kFirstLine;
using Profile = std::array<float, kLines>;

REDSEAL_VECTORISED Profile row_means(const float* ink) {
  Profile means;
  for (int y = 0; y < kLines; ++y) {
    const float* row = ink + (kFirstLine + y) * kSide + kFirstLine;
    means[y] = lane_sums(0, kLines, [&](Index x) { return std::array{row[x]}; })[0] / kLines;
  }
  return means;
}

void add_rows(const float* ink, const RunningSums& sums, Features& features) {
  Profile columns;
  for (int x = 0; x < kLines; ++x)
    columns[x] = (sums[kFirstLine + kLines][kFirstLine + x] - sums[kFirstLine][kFirstLine + x]) / kLines;
  int widest_blank = 0;
  const auto variation = [&](const Profile& profile) {
    const double mean = std::accumulate(profile.begin(), profile.end(), 0.0) / kLines;
    double squares = 0;
    int blank = 0;
    for (const float value : profile) {
      constexpr double kBlank = 0.15;
      squares += (value - mean) * (value - mean);
      blank = value < kBlank * mean ? blank + 1 : 0;
      widest_blank = std::max(widest_blank, blank);
    }
    return ratio(std::sqrt(squares / kLines), mean);
  };
  features.add("column_structure", variation(columns));
  features.add("row_structure", variation(row_means(ink)));
  // Two things side by side, taken for one, have a blank strip between them.
  features.add("blank_strip", std::sqrt(widest_blank));
}

/// A red QR code has a square seal's texture, but for the eyes in three of its corners.
void add_eyes(const RunningSums& sums, Features& features) {
  double clearest = 0;
  for (const double module : {2.0, 2.4, 2.85, 3.4}) {
    std::array<double, 4> eyes{};
    for (int corner = 0; corner < 4; ++corner) {
      // The sum and the area of the square that lies `inset` modules within the eye.
      const auto within = [&](int inset) {
        const int from = cvRound(inset * module);
        const int side = cvRound((7 - inset) * module) - from;
        const int x = corner % 2 == 0 ? kMargin + from : kSide - kMargin - from - side;
        const int y = corner / 2 == 0 ? kMargin + from : kSide - kMargin - from - side;
        float sum = 0;
        for (int column = x; column < x + side; ++column) sum += sums[y + side][column] - sums[y][column];
        return cv::Vec2d(sum, side * side);
      };
      const cv::Vec2d whole = within(0), ring = within(1), pupil = within(2);
      const auto mean = [](const cv::Vec2d& part) { return part[0] / part[1]; };
      eyes[corner] = std::min(mean(pupil), mean(whole - ring)) - mean(ring - pupil);
    }
    std::ranges::sort(eyes);
    clearest = std::max(clearest, (eyes[1] + eyes[2]) / 2);
  }
  features.add("corner_eyes", clearest);
}

}  // namespace

void add_texture_features(const CloseUp& close_up, Features& features) {
  const float* ink = close_up.ink.data();
  add_strokes(ink, close_up.inside.data(), features);
  add_symmetry(ink, features);
  alignas(64) RunningSums sums;
  sum_downward(ink, sums);
  add_rows(ink, sums, features);
  add_eyes(sums, features);
}

}  // namespace redseal
