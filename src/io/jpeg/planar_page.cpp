#include "io/jpeg/planar_page.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "image/reduce.hpp"
#include "vectorised.hpp"

namespace redseal::io {
namespace {

/// Calls `step` for 0 to `count` - 1, some twice: a last whole vector that overlaps is quicker than single values.
template <class Step>
[[gnu::always_inline]] inline void in_whole_vectors(int count, Step step) {
  constexpr int kLanes = 64;
  if (count < kLanes) {
    for (int i = 0; i < count; ++i) step(i);
    return;
  }
  for (int next = 0; next < count; next += kLanes) {
    const std::ptrdiff_t start = std::min(next, count - kLanes);
#pragma omp simd
    for (int i = 0; i < kLanes; ++i) step(start + i);
  }
}

/// Asks for a row that will soon be read. The processor does not foresee the jump from one short row to the next.
[[gnu::always_inline]] inline void fetch_ahead(const cv::Mat& plane, int y, int first, int count) {
  constexpr int kRowsAhead = 4;
  constexpr int kCacheLine = 64;
  const uchar* row = plane.ptr(std::min(y + kRowsAhead, plane.rows - 1)) + first;
  for (int x = 0; x < count; x += kCacheLine) __builtin_prefetch(row + x);
  __builtin_prefetch(row + count - 1);
}

REDSEAL_VECTORISED void blend_rows(const uchar* __restrict near, const uchar* __restrict far,
                                   std::uint16_t* __restrict blend, int count) {
  in_whole_vectors(count, [=](std::ptrdiff_t i) { blend[i] = 3 * near[i] + far[i]; });
}

/// `blend` has a value before its first and after its last.
REDSEAL_VECTORISED void double_row(const std::uint16_t* __restrict blend, uchar* __restrict row, int count) {
  in_whole_vectors(count, [=](std::ptrdiff_t i) {
    row[2 * i] = static_cast<std::uint16_t>(3 * blend[i] + blend[i - 1] + 8) >> 4;
    row[2 * i + 1] = static_cast<std::uint16_t>(3 * blend[i] + blend[i + 1] + 7) >> 4;
  });
}

/// The triangle filter of libjpeg's "fancy" upsampling, on one area of the full-size image.
cv::Mat upsampled(const cv::Mat& plane, cv::Size factor, cv::Rect area) {
  if (factor.area() == 1) return plane(area);
  const int first = area.x / factor.width;
  const int count = (area.br().x - 1) / factor.width + 1 - first;
  const int before = std::max(first - 1, 0);
  const int after = std::min(first + count, plane.cols - 1);
  cv::Mat result(area.height, count * factor.width, CV_8U);
  std::vector<std::uint16_t> blend(count + 2);
  for (int y = area.y; y < area.br().y; ++y) {
    const int side = factor.height == 1 ? 0 : y % 2 * 2 - 1;
    const uchar* near = plane.ptr(y / factor.height);
    const uchar* far = plane.ptr(std::clamp(y / factor.height + side, 0, plane.rows - 1));
    fetch_ahead(plane, y / factor.height, first, count);
    blend_rows(near + first, far + first, &blend[1], count);
    blend.front() = 3 * near[before] + far[before];
    blend.back() = 3 * near[after] + far[after];
    uchar* row = result.ptr(y - area.y);
    if (factor.width == 2) {
      double_row(&blend[1], row, count);
    } else {
      for (int x = 0; x < count; ++x) row[x] = (blend[x + 1] + 1 + y % 2) >> 2;
    }
  }
  return result.colRange(area.x % factor.width, area.x % factor.width + area.width);
}

cv::Mat reduced(const cv::Mat& plane, cv::Size factor, cv::Rect area, int reduction) {
  const cv::Size cell(reduction / factor.width, reduction / factor.height);
  const cv::Rect samples(area.x / factor.width, area.y / factor.height, area.width / factor.width,
                         area.height / factor.height);
  cv::Mat result = box_reduce(plane(samples), cell);
  const cv::Point odd(area.x % factor.width, area.y % factor.height);
  if (odd == cv::Point()) return result;
  // The area starts in the middle of a sample, so it lies halfway between two reductions.
  cv::Mat halfway;
  cv::addWeighted(result, 0.5, box_reduce(plane(samples + odd), cell), 0.5, 0, halfway);
  return halfway;
}

/// JFIF's conversion, in libjpeg's fixed point.
REDSEAL_VECTORISED void to_rgb_row(const uchar* __restrict luma, const uchar* __restrict blue,
                                   const uchar* __restrict red, uchar* __restrict rgb, int count) {
  constexpr int kHalf = 1 << 15;
  in_whole_vectors(count, [=](std::ptrdiff_t x) {
    const int cb = blue[x] - 128;
    const int cr = red[x] - 128;
    const auto plus_luma = [&](int fixed) {
      const auto sum = static_cast<std::int16_t>(luma[x] + ((fixed + kHalf) >> 16));
      return std::min<std::int16_t>(std::max<std::int16_t>(sum, 0), 255);
    };
    rgb[3 * x] = plus_luma(91881 * cr);
    rgb[3 * x + 1] = plus_luma(-22554 * cb - 46802 * cr);
    rgb[3 * x + 2] = plus_luma(116130 * cb);
  });
}

}  // namespace

cv::Mat PlanarPage::read_stored(cv::Rect area, int reduction) const {
  const auto chroma = [&](const cv::Mat& plane) {
    return reduction == 1 ? upsampled(plane, planes_.subsampling, area)
                          : reduced(plane, planes_.subsampling, area, reduction);
  };
  const cv::Mat luma = box_reduce(planes_.luma(area), {reduction, reduction});
  const cv::Mat blue = chroma(planes_.blue);
  const cv::Mat red = chroma(planes_.red);
  CV_Assert(blue.size() == luma.size());
  cv::Mat rgb(luma.size(), CV_8UC3);
  for (int y = 0; y < rgb.rows; ++y) {
    for (const cv::Mat* plane : {&luma, &blue, &red}) fetch_ahead(*plane, y, 0, rgb.cols);
    to_rgb_row(luma.ptr(y), blue.ptr(y), red.ptr(y), rgb.ptr(y), rgb.cols);
  }
  return rgb;
}

}  // namespace redseal::io
