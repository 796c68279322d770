#include "ink/carry.hpp"

#include <algorithm>
#include <array>

#include "image/runs.hpp"
#include "vectorised.hpp"

namespace redseal {
namespace {

/// Strokes are carried across print up to this many pixels from its edge.
constexpr int kFarthestCarry = 8;
constexpr float kBarePage = 0.7F;
constexpr float kSomeInk = 0.08F;

/// This many pixels of a row are taken at once.
constexpr int kBlock = 16;
using Block = std::array<float, kBlock>;

bool hides_ink(float page, float by_colour) { return lesser(kBarePage - page, by_colour - kSomeInk) > 0; }

REDSEAL_VECTORISED void mark_hidden(const Separation& tile, uchar* __restrict hidden) {
  const float *page = tile.page[0], *by_colour = tile.by_colour[0];
  in_whole_vectors(tile.area.area(), [&](std::ptrdiff_t i) { hidden[i] = hides_ink(page[i], by_colour[i]) ? 1 : 0; });
}

/// Looks across the print in four directions. Short spans whose ends agree count most.
REDSEAL_VECTORISED void carry_block(Separation& tile, int x, int y) {
  const int width = tile.area.width;
  const float *page = tile.page[y] + x, *amount = tile.amount[y] + x, *by_colour = tile.by_colour[y] + x;
  const int rows_around = std::min({kFarthestCarry, y, tile.area.height - 1 - y});
  Block reach;
  for (int i = 0; i < kBlock; ++i) reach[i] = lesser(x + i, width - 1 - x - i);

  Block sums{}, weights{};
  for (const int step : {1, width, width + 1, width - 1}) {
    // The nearest bare pixel ahead and behind.
    std::array<Block, 2> ink, far;
#pragma omp simd
    for (int i = 0; i < kBlock; ++i) {
      ink[0][i] = ink[1][i] = by_colour[i];
      far[0][i] = far[1][i] = kFarthestCarry + 2;
    }
    for (int distance = rows_around; distance > 0; --distance) {
      for (const int side : {0, 1}) {
        const std::ptrdiff_t offset = (1 - 2 * side) * distance * step;
#pragma omp simd
        for (int i = 0; i < kBlock; ++i) {
          const float there = lesser(amount[offset + i], 1), known = ink[side][i], known_far = far[side][i];
          const bool bare = static_cast<int>(page[offset + i] > kBarePage) & static_cast<int>(distance <= reach[i]);
          ink[side][i] = bare ? there : known;
          far[side][i] = bare ? distance : known_far;
        }
      }
    }
    const float straightness = step == 1 || step == width ? 2 : 1;
#pragma omp simd
    for (int i = 0; i < kBlock; ++i) {
      const float span = far[0][i] + far[1][i];
      const float difference = ink[0][i] - ink[1][i];
      const float weight = straightness / (span * span * (0.05F + difference * difference));
      sums[i] += weight * (ink[0][i] * far[1][i] + ink[1][i] * far[0][i]) / span;
      weights[i] += weight;
    }
  }
#pragma omp simd
  for (int i = 0; i < kBlock; ++i) {
    const float carried = sums[i] / weights[i], own = amount[i];
    sums[i] = hides_ink(page[i], by_colour[i]) ? carried : own;
  }
  std::copy_n(sums.begin(), std::min(kBlock, width - x), tile.carried[y] + x);
}

}  // namespace

void carry_under_print(Separation& tile) {
  tile.amount.copyTo(tile.carried);
  cv::Mat hidden(tile.area.size(), CV_8U);
  mark_hidden(tile, hidden.ptr());
  const cv::Rect core = tile.core - tile.area.tl();
  cv::Point done(0, -1);
  for (const Run& run : find_runs(hidden(core), 1)) {
    done = {run.y == done.y ? std::max(done.x, run.begin) : run.begin, run.y};
    for (; done.x < run.end; done.x += kBlock) carry_block(tile, core.x + done.x, core.y + done.y);
  }
}

}  // namespace redseal
