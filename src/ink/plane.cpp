#include "ink/plane.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "vectorised.hpp"

namespace redseal {
namespace {

/// Blurs every `Stride`th row and the last, and gives any row between two of those their mean.
template <int Radius, int Stride>
void blur_within(const Plane& source, float sigma, Plane& result) {
  std::array<float, Radius + 1> taps{};
  float sum = -1;
  for (int i = 0; i <= Radius; ++i) sum += 2 * (taps[i] = std::exp(static_cast<float>(-i * i) / (2 * sigma * sigma)));
  for (float& tap : taps) tap /= sum;

  // A row is blurred along only once the next is blurred down: reading at odd places what was just written stalls.
  constexpr int kLead = 16;
  const int width = source.cols, height = source.rows;
  Plane lines(2, static_cast<int>(cv::alignSize(width, kLead)) + 2 * kLead);
  const int count = (height - 2 + Stride) / Stride + 1;
  const auto row_of = [&](int turn) { return std::min(turn * Stride, height - 1); };
  for (int turn = 0; turn <= count; ++turn) {
    if (turn < count) {
      const int y = row_of(turn);
      float* line = lines[turn % 2] + kLead;
      std::array<const float*, 2 * Radius + 1> rows{};
      for (int i = -Radius; i <= Radius; ++i) rows[Radius + i] = source[std::clamp(y + i, 0, height - 1)];
      in_whole_vectors<16>(width, [&](std::ptrdiff_t x) {
        float value = taps[0] * rows[Radius][x];
#pragma GCC unroll 8
        for (int i = 1; i <= Radius; ++i) value += taps[i] * (rows[Radius - i][x] + rows[Radius + i][x]);
        line[x] = value;
      });
      std::fill_n(line - Radius, Radius, line[0]);
      std::fill_n(line + width, Radius, line[width - 1]);
    }
    if (turn == 0) continue;
    const int y = row_of(turn - 1);
    const float* line = lines[(turn - 1) % 2] + kLead;
    float* out = result[y];
    in_whole_vectors<16>(width, [&](std::ptrdiff_t x) {
      float value = taps[0] * line[x];
#pragma GCC unroll 8
      for (int i = 1; i <= Radius; ++i) value += taps[i] * (line[x - i] + line[x + i]);
      out[x] = value;
    });
    if (Stride == 1 || y == 0 || y % 2 == 1) continue;
    const float* above = result[y - 2];
    float* between = result[y - 1];
    in_whole_vectors<16>(width, [&](std::ptrdiff_t x) { between[x] = (above[x] + out[x]) / 2; });
  }
}

}  // namespace

REDSEAL_VECTORISED void blur(const Plane& source, float sigma, Plane& result) {
  result.create(source.size());
  constexpr float kSigmas = 2.2F;
  if (kSigmas * sigma < 2.5F) return blur_within<2, 1>(source, sigma, result);
  if (kSigmas * sigma < 4.5F) return blur_within<4, 2>(source, sigma, result);
  blur_within<kWidestBlur, 2>(source, sigma, result);
}

}  // namespace redseal
