#include "ink/separation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "image/boxes.hpp"
#include "ink/carry.hpp"
#include "vectorised.hpp"

namespace redseal {
namespace {

constexpr int kWidestTile = 256;
constexpr int kTallestCore = 128;
constexpr int kOverlap = 8;
constexpr int kVector = 16;
/// Ink is seldom thicker than this; what is darker has print in it.
constexpr float kThickest = 1.1F;
/// Colour comes blurred by about a pixel, so what is compared with it is blurred that much more.
constexpr float kNearBlur = 0.7F;
constexpr float kWideBlur = 2.2F;
constexpr float kWideWeight = 0.25F;
constexpr float kMatchingBlur = 1.7F;

REDSEAL_VECTORISED void split_shades(const cv::Mat& bgr, const SealInk& ink, Separation& tile) {
  const Shade strong = ink.strong;
  const float print_tint = ink.print_tint;
  const float gain = 1 / (1 - print_tint * strong.dark);
  const float per_colour = 1 / (strong.blueness * strong.blueness + strong.redness * strong.redness + 1e-9F);
  const float blue_axis = strong.blueness * per_colour;
  const float red_axis = strong.redness * per_colour;
  for (int y = 0; y < tile.area.height; ++y) {
    const PaperRows::Row paper = tile.paper->from(tile.area.x, tile.area.y + y);
    const uchar* pixels = bgr.ptr(tile.area.y + y, tile.area.x);
    float *dark = tile.dark[y], *colour = tile.colour[y], *other = tile.other_colour[y];
    in_whole_vectors(tile.area.width, [&](std::ptrdiff_t x) {
      const Shade shade =
          Shade::of(pixels[3 * x] / paper(0, x), pixels[3 * x + 1] / paper(1, x), pixels[3 * x + 2] / paper(2, x));
      dark[x] = shade.dark;
      colour[x] = (shade.blueness * blue_axis + shade.redness * red_axis - print_tint * shade.dark) * gain;
      other[x] = shade.blueness * red_axis - shade.redness * blue_axis;
    });
  }
}

/// Darkness says where ink could be, sharply; colour says how much of that is ink, blurrily.
REDSEAL_VECTORISED void solve_amount(float strong_dark, Separation& tile) {
  const int count = tile.area.area();
  blur(tile.colour, kNearBlur, tile.near_colour);
  blur(tile.colour, kWideBlur, tile.wide_colour);
  const float *dark = tile.dark[0], *near = tile.near_colour[0], *wide = tile.wide_colour[0];
  float *share = tile.share[0], *page = tile.page[0], *by_colour = tile.by_colour[0], *amount = tile.amount[0];
  float* blurred = tile.smooth_amount[0];

  // The most ink that could show: all the darkness on paper, and less and less of it on darker print.
  const float through_print = kThickest / (1 - kThickest * strong_dark);
  const float per_dark = 1 / strong_dark;
#pragma omp simd simdlen(32)
  for (int i = 0; i < count; ++i) amount[i] = greater(lesser(dark[i] * per_dark, (1 - dark[i]) * through_print), 0.0F);
  blur(tile.amount, kMatchingBlur, tile.smooth_amount);
#pragma omp simd simdlen(32)
  for (int i = 0; i < count; ++i) {
    by_colour[i] = near[i] + (wide[i] - near[i]) * kWideWeight;
    share[i] = by_colour[i] / (blurred[i] + 0.025F);
    page[i] = ramp(dark[i], 0.1F, 0.4F) * (1 - ramp(share[i], 0.1F, 0.3F)) * (1 - ramp(wide[i], 0.08F, 0.25F));
  }
  blur(tile.page, kWideBlur, tile.near_print);
  float* near_print = tile.near_print[0];
#pragma omp simd simdlen(32)
  for (int i = 0; i < count; ++i) {
    // Thin strokes lose colour in a scan, so away from print a little of it is proof enough.
    const float nearness = ramp(near_print[i], 0, 0.06F);
    const float confirmed = ramp(share[i], 0.08F + 0.12F * nearness, 0.6F + 0.25F * nearness);
    // A scanner fringes print with the ink's colour on one side and its opposite on the other, which cancel out.
    const float no_fringe = 1 - nearness * (1 - ramp(wide[i] / (std::abs(near[i]) + 0.002F), 0.2F, 0.36F));
    near_print[i] = nearness;
    share[i] = confirmed * no_fringe;
    by_colour[i] *= no_fringe;
    amount[i] *= share[i];
    page[i] = greater(1 - dark[i] + amount[i] * strong_dark, 0.02F);
  }
  blur(tile.page, kMatchingBlur, tile.smooth_amount);
#pragma omp simd simdlen(32)
  for (int i = 0; i < count; ++i) {
    by_colour[i] = lesser(greater(by_colour[i] / (blurred[i] + 0.04F), 0.0F), kThickest);
    const float by_darkness = amount[i] / page[i];
    amount[i] = by_darkness + (by_colour[i] - by_darkness) * 0.55F * ramp(1 - page[i], 0.03F, 0.15F);
  }
  blur(tile.amount, 1, tile.smooth_amount);
}

}  // namespace

cv::Rect widened_to_whole_vectors(cv::Rect area, cv::Rect bounds) {
  area &= bounds;
  area.width = std::min(static_cast<int>(cv::alignSize(area.width, kVector)), bounds.width);
  area.x = std::min(area.x, bounds.br().x - area.width);
  return area;
}

void separate(const cv::Mat& bgr, const SealInk& ink, const std::function<void(const Separation&)>& visit) {
  const int bands = (bgr.rows + kTallestCore - 1) / kTallestCore;
  const int height = (bgr.rows + bands - 1) / bands;
  const cv::Rect region({}, bgr.size());
  const PaperRows paper(ink.paper, bgr.size());
  Separation tile;
  tile.paper = &paper;
  const std::array planes = {&tile.dark,        &tile.colour,        &tile.other_colour, &tile.near_colour,
                             &tile.wide_colour, &tile.share,         &tile.page,         &tile.by_colour,
                             &tile.amount,      &tile.smooth_amount, &tile.carried,      &tile.near_print};
  // The spare values are for carry_under_print.
  Plane memory(static_cast<int>(planes.size()),
               static_cast<int>(cv::alignSize(std::min(kWidestTile, bgr.cols), kVector)) * (height + 2 * kOverlap) +
                   4 * kVector);
  for (int y = 0; y < bgr.rows; y += height) {
    for (int x = 0; x < bgr.cols; x = tile.core.br().x) {
      const int left = std::max(x - kOverlap, 0);
      const int right = left + kWidestTile < bgr.cols ? left + kWidestTile - kOverlap : bgr.cols;
      tile.core = cv::Rect(x, y, right - x, height) & region;
      tile.area = widened_to_whole_vectors(grown(tile.core, kOverlap), region);
      for (int i = 0; i < memory.rows; ++i) *planes[i] = Plane(tile.area.height, tile.area.width, memory[i]);
      split_shades(bgr, ink, tile);
      solve_amount(ink.strong.dark, tile);
      carry_under_print(tile);
      visit(tile);
    }
  }
}

}  // namespace redseal
