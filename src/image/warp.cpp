#include "image/warp.hpp"

#include <cstdint>
#include <cstring>

#include "vectorised.hpp"

namespace redseal {
namespace {

constexpr int kBatch = 96;

constexpr int kFractionBits = 5;
constexpr int kWhole = 1 << kFractionBits;

/// For each sample, eight bytes of a row, in which two neighbouring pixels start at byte `Start`.
template <int Start>
struct Neighbours {
  void load(int i, const uchar* pixels) { std::memcpy(&words[2 * i], pixels - Start, 8); }

  int byte(int i, int place) const { return byte_of(words[2 * i + place / 4], place % 4); }
  int between(int i, int channel, int share) const {
    return byte(i, Start + channel) * (kWhole - share) + byte(i, Start + channel + 3) * share;
  }

  alignas(64) std::array<std::uint32_t, 2 * kBatch> words;
};

/// `bgr` is at least 2 pixels a side.
REDSEAL_VECTORISED void warp_row(const cv::Mat& bgr, float from_x, float from_y, float step_x, float step_y, int count,
                                 float* __restrict blue, float* __restrict green, float* __restrict red) {
  const int columns = bgr.cols, rows = bgr.rows;
  const auto step = static_cast<int>(bgr.step[0]);
  alignas(64) std::array<int, kBatch> right, down, offsets;
  for (int i = 0; i < kBatch; ++i) {
    const auto fixed = [](float place, int last) {
      return (static_cast<int>(lesser(greater(0, place), last) * 2 * kWhole) + 1) >> 1;
    };
    const int x = fixed(from_x + step_x * i, columns - 1), y = fixed(from_y + step_y * i, rows - 1);
    const int column = std::min(x >> kFractionBits, columns - 2), row = std::min(y >> kFractionBits, rows - 2);
    right[i] = x - column * kWhole;
    down[i] = y - row * kWhole;
    offsets[i] = row * step + 3 * column;
  }
  // The two spare bytes lie toward the other row, and so within the picture.
  Neighbours<0> upper;
  Neighbours<2> lower;
  const uchar* pixels = bgr.data;
#pragma GCC unroll 4
  for (int i = 0; i < kBatch; ++i) {
    const uchar* first = pixels + offsets[i];
    upper.load(i, first);
    lower.load(i, first + step);
  }
  for (int i = 0; i < count; ++i) {
    const auto sample = [&](int channel) {
      const int sum =
          upper.between(i, channel, right[i]) * (kWhole - down[i]) + lower.between(i, channel, right[i]) * down[i];
      return static_cast<float>((sum + kWhole * kWhole / 2) >> 2 * kFractionBits);
    };
    blue[i] = sample(0);
    green[i] = sample(1);
    red[i] = sample(2);
  }
}

}  // namespace

void warp_to_planes(const cv::Mat& bgr, const cv::Matx23f& map, cv::Size size, const std::array<float*, 3>& planes) {
  cv::Mat source = bgr;
  if (std::min(bgr.cols, bgr.rows) < 2)
    cv::copyMakeBorder(bgr, source, 0, 1, 0, 1, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; x += kBatch) {
      const int i = y * size.width + x;
      warp_row(source, map(0, 0) * x + map(0, 1) * y + map(0, 2), map(1, 0) * x + map(1, 1) * y + map(1, 2), map(0, 0),
               map(1, 0), std::min(kBatch, size.width - x), planes[0] + i, planes[1] + i, planes[2] + i);
    }
  }
}

}  // namespace redseal
