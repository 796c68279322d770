#include "ink/separation.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "image/boxes.hpp"
#include "vectorised.hpp"

namespace redseal {
namespace {

constexpr int kLongestTile = 176;
constexpr int kOverlap = 8;
/// Ink is seldom thicker than this; what is darker has print in it.
constexpr float kThickest = 1.1F;
/// Colour comes blurred by about a pixel, so what is compared with it is blurred that much more.
constexpr float kNearBlur = 0.7F;
constexpr float kWideBlur = 2.2F;
constexpr float kWideWeight = 0.25F;
constexpr float kMatchingBlur = 1.7F;
/// Strokes are carried across print up to this many pixels from its edge.
constexpr int kFarthestCarry = 8;

/// The last few pixels of a row cost as much as all the others, unless they fill a vector.
int whole_vectors(int width) { return (width + 15) / 16 * 16; }

/// The paper's grid, already stretched to the region's width.
struct PaperRows {
  PaperRows(const cv::Mat& grid, cv::Size region) : rows_per_pixel(static_cast<float>(grid.rows) / region.height) {
    cv::Mat stretched;
    cv::resize(grid, stretched, {region.width, grid.rows});
    cv::split(stretched, channels.data());
  }

  std::array<cv::Mat, 3> channels;
  float rows_per_pixel;
};

REDSEAL_VECTORISED void split_shades(const cv::Mat& bgr, const PaperRows& paper, const SealInk& ink, Separation& tile) {
  const Shade strong = ink.strong;
  const float print_tint = ink.print_tint;
  const float gain = 1 / (1 - print_tint * strong.dark);
  const float per_colour = 1 / (strong.blueness * strong.blueness + strong.redness * strong.redness + 1e-9F);
  const float blue_axis = strong.blueness * per_colour;
  const float red_axis = strong.redness * per_colour;
  const int width = tile.area.width;
  const int last_row = paper.channels[0].rows - 1;
  for (int y = 0; y < tile.area.height; ++y) {
    const float at = std::clamp<float>((tile.area.y + y + 0.5F) * paper.rows_per_pixel - 0.5F, 0, last_row);
    const int above = static_cast<int>(at);
    for (int channel = 0; channel < 3; ++channel) {
      const auto* upper = paper.channels[channel].ptr<float>(above, tile.area.x);
      const auto* lower = paper.channels[channel].ptr<float>(std::min(above + 1, last_row), tile.area.x);
      float* out = tile.paper[channel][y];
#pragma omp simd
      for (int x = 0; x < width; ++x) out[x] = upper[x] + (lower[x] - upper[x]) * (at - static_cast<float>(above));
    }
    const uchar* pixels = bgr.ptr(tile.area.y + y, tile.area.x);
    const float *blue = tile.paper[0][y], *green = tile.paper[1][y], *red = tile.paper[2][y];
    float *dark = tile.dark[y], *colour = tile.colour[y], *other = tile.other_colour[y];
#pragma omp simd
    for (int x = 0; x < width; ++x) {
      const auto [darkness, blueness, redness] =
          Shade::of(pixels[3 * x] / blue[x], pixels[3 * x + 1] / green[x], pixels[3 * x + 2] / red[x]);
      dark[x] = darkness;
      colour[x] = (blueness * blue_axis + redness * red_axis - print_tint * darkness) * gain;
      other[x] = blueness * red_axis - redness * blue_axis;
    }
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
#pragma omp simd
  for (int i = 0; i < count; ++i)
    amount[i] = std::max(std::min(dark[i] * per_dark, (1 - dark[i]) * through_print), 0.0F);
  blur(tile.amount, kMatchingBlur, tile.smooth_amount);
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    by_colour[i] = near[i] + (wide[i] - near[i]) * kWideWeight;
    share[i] = by_colour[i] / (blurred[i] + 0.025F);
    page[i] = ramp(dark[i], 0.1F, 0.4F) * (1 - ramp(share[i], 0.1F, 0.3F)) * (1 - ramp(wide[i], 0.08F, 0.25F));
  }
  blur(tile.page, kWideBlur, tile.near_print);
  float* near_print = tile.near_print[0];
#pragma omp simd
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
    page[i] = std::max(1 - dark[i] + amount[i] * strong_dark, 0.02F);
  }
  blur(tile.page, kMatchingBlur, tile.smooth_amount);
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    by_colour[i] = std::min(std::max(by_colour[i] / (blurred[i] + 0.04F), 0.0F), kThickest);
    const float by_darkness = amount[i] / page[i];
    amount[i] = by_darkness + (by_colour[i] - by_darkness) * 0.55F * ramp(1 - page[i], 0.03F, 0.15F);
  }
  blur(tile.amount, 1, tile.smooth_amount);
}

/// Looks across the print in four directions. Short spans whose ends agree count most.
float carry_to(const Separation& tile, int x, int y) {
  const int width = tile.area.width;
  const int i = y * width + x;
  const int reach = std::min({kFarthestCarry, x, y, width - 1 - x, tile.area.height - 1 - y});
  const float* page = tile.page[0];
  const auto look = [&](int step) -> std::pair<float, float> {
    for (int distance = 1; distance <= reach; ++distance) {
      if (page[i + distance * step] > 0.7F) return {std::min(tile.amount[0][i + distance * step], 1.0F), distance};
    }
    return {tile.by_colour[0][i], kFarthestCarry + 2};
  };
  float sum = 0;
  float weights = 0;
  for (const int step : {1, width, width + 1, width - 1}) {
    const auto [ahead, far_ahead] = look(step);
    const auto [behind, far_behind] = look(-step);
    const float span = far_ahead + far_behind;
    const float weight =
        (step == 1 || step == width ? 2 : 1) / (span * span * (0.05F + (ahead - behind) * (ahead - behind)));
    sum += weight * (ahead * far_behind + behind * far_ahead) / span;
    weights += weight;
  }
  return sum / weights;
}

void carry_under_print(Separation& tile) {
  constexpr float kSomeInk = 0.08F;
  tile.amount.copyTo(tile.carried);
  const cv::Rect core = tile.core - tile.area.tl();
  for (int y = core.y; y < core.br().y; ++y) {
    const float *page = tile.page[y], *by_colour = tile.by_colour[y];
    for (int x = core.x; x < core.br().x; ++x) {
      if (page[x] < 0.7F && by_colour[x] > kSomeInk) tile.carried(y, x) = carry_to(tile, x, y);
    }
  }
}

}  // namespace

void separate(const cv::Mat& bgr, const SealInk& ink, const std::function<void(const Separation&)>& visit) {
  const auto side = [](int length) {
    const int tiles = (length + kLongestTile - 1) / kLongestTile;
    return (length + tiles - 1) / tiles;
  };
  const cv::Size core(whole_vectors(side(bgr.cols)), side(bgr.rows));
  const cv::Rect region({}, bgr.size());
  const PaperRows paper(ink.paper, bgr.size());
  Separation tile;
  const std::array planes = {&tile.paper[0],      &tile.paper[1],     &tile.paper[2],    &tile.dark,
                             &tile.colour,        &tile.other_colour, &tile.near_colour, &tile.wide_colour,
                             &tile.share,         &tile.page,         &tile.by_colour,   &tile.amount,
                             &tile.smooth_amount, &tile.carried,      &tile.near_print};
  Plane memory(static_cast<int>(planes.size()),
               whole_vectors(core.width + 2 * kOverlap) * (core.height + 2 * kOverlap));
  for (int y = 0; y < bgr.rows; y += core.height) {
    for (int x = 0; x < bgr.cols; x += core.width) {
      tile.core = cv::Rect({x, y}, core) & region;
      tile.area = grown(tile.core, kOverlap) & region;
      tile.area.width = std::min(whole_vectors(tile.area.width), region.width);
      tile.area.x = std::min(tile.area.x, region.width - tile.area.width);
      for (int i = 0; i < memory.rows; ++i) *planes[i] = Plane(tile.area.height, tile.area.width, memory[i]);
      split_shades(bgr, paper, ink, tile);
      solve_amount(ink.strong.dark, tile);
      carry_under_print(tile);
      visit(tile);
    }
  }
}

}  // namespace redseal
