#include "ink/plane.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "vectorised.hpp"

namespace redseal {
namespace {

template <int Radius>
[[gnu::always_inline]] inline void blur_within(const Plane& source, float sigma, Plane& result) {
  std::array<float, Radius + 1> taps{};
  float sum = -1;
  for (int i = 0; i <= Radius; ++i) sum += 2 * (taps[i] = std::exp(static_cast<float>(-i * i) / (2 * sigma * sigma)));
  for (float& tap : taps) tap /= sum;

  const int width = source.cols;
  std::vector<float> padded(width + 2 * Radius);
  float* line = padded.data() + Radius;
  for (int y = 0; y < source.rows; ++y) {
    std::array<const float*, 2 * Radius + 1> rows{};
    for (int i = -Radius; i <= Radius; ++i) rows[Radius + i] = source[std::clamp(y + i, 0, source.rows - 1)];
#pragma omp simd
    for (int x = 0; x < width; ++x) {
      float value = taps[0] * rows[Radius][x];
#pragma GCC unroll 8
      for (int i = 1; i <= Radius; ++i) value += taps[i] * (rows[Radius - i][x] + rows[Radius + i][x]);
      line[x] = value;
    }
    std::fill_n(line - Radius, Radius, line[0]);
    std::fill_n(line + width, Radius, line[width - 1]);
    float* out = result[y];
#pragma omp simd
    for (int x = 0; x < width; ++x) {
      float value = taps[0] * line[x];
#pragma GCC unroll 8
      for (int i = 1; i <= Radius; ++i) value += taps[i] * (line[x - i] + line[x + i]);
      out[x] = value;
    }
  }
}

}  // namespace

REDSEAL_VECTORISED void blur(const Plane& source, float sigma, Plane& result) {
  result.create(source.size());
  constexpr float kSigmas = 2.2F;
  if (kSigmas * sigma < 2.5F) return blur_within<2>(source, sigma, result);
  if (kSigmas * sigma < 4.5F) return blur_within<4>(source, sigma, result);
  blur_within<kWidestBlur>(source, sigma, result);
}

}  // namespace redseal
