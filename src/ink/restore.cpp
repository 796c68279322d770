#include "ink/restore.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "vectorised.hpp"

namespace redseal {
namespace {

/// Moves `value` toward 0 by `by`.
[[gnu::always_inline]] inline float shrunk(float value, float by) { return value - std::min(std::max(value, -by), by); }

struct RestoredRow {
  uchar *inked, *edge, *near_print, *dark, *left, *paper;
};

/// Divides the ink out of the darkness, and takes its colour out altogether, with the halo that JPEG gave it.
REDSEAL_VECTORISED void divide_out(const Separation& tile, int y, const SealInk& ink, const RestoredRow out) {
  const int i = tile.index(tile.core.x, y);
  const Shade strong = ink.strong;
  const float halo = ink.ground + 0.01F;
  const float print_tint = ink.print_tint;
  const float *dark = tile.dark[0] + i, *colour = tile.colour[0] + i, *other = tile.other_colour[0] + i;
  const float *amount = tile.amount[0] + i, *near = tile.near_colour[0] + i, *wide = tile.wide_colour[0] + i;
  const PaperRows::Row paper = tile.paper->from(tile.core.x, y);
  const float* near_print = tile.near_print[0] + i;
  in_whole_vectors(tile.core.width, [&](std::ptrdiff_t x) {
    const float inked = ramp(std::max(near[x], wide[x]), halo, halo + 0.04F);
    const float light = (1 - dark[x]) / (1 - inked * amount[x] * strong.dark);
    // Colour far from the ink's is a pen's or the form's; a little is noise.
    const float noise = 0.06F + 0.12F * std::max(near[x], 0.0F);
    const float own =
        (colour[x] + inked * (std::min(colour[x] + noise, 0.0F) - colour[x])) * (1 - print_tint * strong.dark);
    const float across = shrunk(other[x], inked * noise);
    // Sharpening leaves a bright rim around strokes, which would outline the seal.
    const float darkness = 1 - std::min(light, 1 - std::min(dark[x], 0.0F) * (1 - 0.7F * inked));
    const float along = own + print_tint * darkness;
    const Shade shade{darkness, along * strong.blueness + across * strong.redness,
                      along * strong.redness - across * strong.blueness};
    out.inked[x] = to_byte(255 * inked);
    out.edge[x] = inked == 1 && near[x] < 0.7F ? 1 : 0;
    out.near_print[x] = to_byte(255 * std::max(near_print[x], ramp(-own + std::abs(across), 0.1F, 0.3F)));
    out.dark[x] = to_byte(255 * shade.dark);
    out.left[3 * x] = to_byte(shade.blue() * paper(0, x));
    out.left[3 * x + 1] = to_byte(shade.green() * paper(1, x));
    out.left[3 * x + 2] = to_byte(shade.red() * paper(2, x));
    out.paper[3 * x] = to_byte(paper(0, x));
    out.paper[3 * x + 1] = to_byte(paper(1, x));
    out.paper[3 * x + 2] = to_byte(paper(2, x));
  });
}

/// The nearer print is, the likelier that darkness under the ink is part of it.
REDSEAL_VECTORISED void wipe_ghost(const RestoredRow row, const uchar* around_print, int width, float ghost,
                                   float darkest_ghost) {
#pragma GCC ivdep
  for (std::ptrdiff_t x = 0; x < width; ++x) {
    constexpr float kPerLevel = 1.0F / 255;
    const float level = (darkest_ghost + (0.7F * ghost - darkest_ghost) * kPerLevel * around_print[x]) *
                        (1 - 0.8F * kPerLevel * row.near_print[x]);
    const float wiped =
        (1 - ramp(row.dark[x], level, 1.4F * level + 8)) * kPerLevel * row.inked[x] * ramp(row.dark[x], 0, 4);
    const auto wipe = [&](std::ptrdiff_t i) {
      row.left[i] = to_byte(row.left[i] + (row.paper[i] - row.left[i]) * wiped);
    };
    wipe(3 * x);
    wipe(3 * x + 1);
    wipe(3 * x + 2);
  }
}

/// From 0 to 255: whether there is print within a few stroke widths.
cv::Mat widen(const cv::Mat& near_print) {
  constexpr double kCellsASide = 40;
  const int cell = std::max(4, static_cast<int>(std::sqrt(near_print.total()) / kCellsASide));
  cv::Mat cells;
  cv::resize(near_print, cells, (near_print.size() + cv::Size(cell - 1, cell - 1)) / cell, 0, 0, cv::INTER_AREA);
  cv::dilate(cells * 3 - 30, cells, cv::Mat::ones(3, 5, CV_8U));
  cv::resize(cells, cells, near_print.size());
  return cells;
}

}  // namespace

Restoration::Restoration(cv::Size region, const SealInk& ink)
    : ink_(ink),
      inked_(region, CV_8U),
      edge_(region, CV_8U),
      near_print_(region, CV_8U),
      dark_(region, CV_8U),
      left_(region, CV_8UC3),
      paper_(region, CV_8UC3) {}

void Restoration::add(const Separation& tile) {
  const int x = tile.core.x;
  for (int y = tile.core.y; y < tile.core.br().y; ++y) {
    divide_out(
        tile, y, ink_,
        {inked_.ptr(y, x), edge_.ptr(y, x), near_print_.ptr(y, x), dark_.ptr(y, x), left_.ptr(y, x), paper_.ptr(y, x)});
  }
}

/// Real ink is no perfect filter, and scanners darken its edges. What is left of them far from any print tells how
/// much darkness is the seal's ghost. For each darkness, this counts those pixels that are no darker.
std::array<int, 256> Restoration::count_ghost(const cv::Mat& around_print) const {
  std::array<int, 256> counts{};
  for (std::size_t i = 0, pixels = edge_.total(); i < pixels; ++i) {
    if (edge_.data[i] != 0 && around_print.data[i] < 16) ++counts[dark_.data[i]];
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

cv::Mat Restoration::finish() {
  // Near print, more than this would wipe its grey edges too.
  constexpr float kMostNearPrint = 75;
  // Anything much darker is print, even if it lies wholly under ink.
  constexpr float kDarkestGhost = 100;
  const cv::Mat around_print = widen(near_print_);
  const std::array<int, 256> counts = count_ghost(around_print);
  const auto ghost_level = [&](double share) {
    return static_cast<float>(std::ranges::lower_bound(counts, share * counts.back()) - counts.begin());
  };
  wipe_ghost({inked_.data, edge_.data, near_print_.data, dark_.data, left_.data, paper_.data}, around_print.data,
             static_cast<int>(inked_.total()), std::min(ghost_level(0.9), kMostNearPrint),
             std::min(1.5F * ghost_level(0.96), kDarkestGhost));
  return left_;
}

}  // namespace redseal
