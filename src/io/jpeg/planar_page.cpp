#include "io/jpeg/planar_page.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "image/reduce.hpp"
#include "io/jpeg/codec.hpp"
#include "io/raster/colour.hpp"
#include "vectorised.hpp"

namespace redseal::io {
namespace {

void fetch_ahead(const cv::Mat& plane, int y, int first, int count) {
  constexpr int kRowsAhead = 4;
  fetch_soon(plane.ptr(std::min(y + kRowsAhead, plane.rows - 1)) + first, count);
}

void blend_rows(const uchar* __restrict near, const uchar* __restrict far, std::uint16_t* __restrict blend, int count) {
  in_whole_vectors(count, [=](std::ptrdiff_t i) { blend[i] = 3 * near[i] + far[i]; });
}

/// `blend` has a value before its first and after its last.
void double_row(const std::uint16_t* __restrict blend, uchar* __restrict row, int count, bool blended) {
  // As libjpeg rounds.
  const std::uint16_t even = blended ? 8 : 4, odd = blended ? 7 : 8;
  in_whole_vectors(count, [=](std::ptrdiff_t i) {
    row[2 * i] = static_cast<std::uint16_t>(3 * blend[i] + blend[i - 1] + even) >> 4;
    row[2 * i + 1] = static_cast<std::uint16_t>(3 * blend[i] + blend[i + 1] + odd) >> 4;
  });
}

/// The triangle filter of libjpeg's "fancy" upsampling, on one area of the full-size image.
REDSEAL_VECTORISED cv::Mat upsampled(const cv::Mat& plane, cv::Size factor, cv::Rect area) {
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
      double_row(&blend[1], row, count, factor.height == 2);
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

/// JFIF's conversion, to the last digit as libjpeg has it.
template <int RedPlace>
void convert_row(const uchar* luma, const uchar* blue, const uchar* red, uchar* pixels, int count) {
  using Short = std::int16_t;
  // Rounds value × fraction / 65536 without leaving 16 bits.
  const auto part = [](Short value, Short fraction) {
    return static_cast<Short>(
        static_cast<Short>(static_cast<Short>(static_cast<Short>(2 * value) * fraction >> 16) + 1) >> 1);
  };
  in_whole_vectors(count, [=](std::ptrdiff_t x) {
    const auto cb = static_cast<Short>(blue[x] - 128);
    const auto cr = static_cast<Short>(red[x] - 128);
    const auto plus_luma = [&](int difference) {
      return std::min<Short>(std::max<Short>(static_cast<Short>(luma[x] + difference), 0), 255);
    };
    pixels[3 * x + RedPlace] = plus_luma(cr + part(cr, 26345));
    pixels[3 * x + 1] = plus_luma(((18734 * cr - 22554 * cb + (1 << 15)) >> 16) - cr);
    pixels[3 * x + 2 - RedPlace] = plus_luma(2 * cb + part(cb, -14942));
  });
}

REDSEAL_VECTORISED void convert_rows(const cv::Mat& luma, const cv::Mat& blue, const cv::Mat& red, bool red_first,
                                     cv::Mat& pixels) {
  for (int y = 0; y < pixels.rows; ++y) {
    for (const cv::Mat* plane : {&luma, &blue, &red}) fetch_ahead(*plane, y, 0, pixels.cols);
    if (red_first) {
      convert_row<0>(luma.ptr(y), blue.ptr(y), red.ptr(y), pixels.ptr(y), pixels.cols);
    } else {
      convert_row<2>(luma.ptr(y), blue.ptr(y), red.ptr(y), pixels.ptr(y), pixels.cols);
    }
  }
}

cv::Mat read_bgr(const Planes& planes, ByteView icc, cv::Rect area, int reduction) {
  const auto chroma = [&](const cv::Mat& plane) {
    return reduction == 1 ? upsampled(plane, planes.subsampling, area)
                          : reduced(plane, planes.subsampling, area, reduction);
  };
  const cv::Mat luma = box_reduce(planes.luma(area), {reduction, reduction});
  const cv::Mat blue = chroma(planes.blue);
  const cv::Mat red = chroma(planes.red);
  CV_Assert(blue.size() == luma.size());
  cv::Mat pixels(luma.size(), CV_8UC3);
  const bool profiled = !is_srgb(icc);
  convert_rows(luma, blue, red, profiled, pixels);
  return profiled ? to_bgr(pixels, icc) : pixels;
}

}  // namespace

PlanarPage::PlanarPage(JpegDecoder& jpeg, std::optional<Dpi> dpi)
    : StoredPage(jpeg.size(), jpeg.tags(), dpi),
      overview_reduction_(overview_reduction(size())),
      overview_area_(stored_area(bounds(), overview_reduction_)),
      overview_(overview_area_.size() / overview_reduction_, CV_8UC3) {
  constexpr int kBandPixels = 200'000;
  const int reduction = overview_reduction_;
  int done = 0;
  planes_ = read_planes(jpeg, [&](const Planes& planes, int decoded_rows) {
    // Chroma is also taken from the row below.
    const int ready =
        decoded_rows >= planes.luma.rows ? overview_.rows : (decoded_rows - 2 - overview_area_.y) / reduction;
    const cv::Rect band(overview_area_.x, overview_area_.y + done * reduction, overview_area_.width,
                        (ready - done) * reduction);
    if (ready <= done || (ready < overview_.rows && band.area() < kBandPixels)) return;
    read_bgr(planes, icc(), band, reduction).copyTo(overview_.rowRange(done, ready));
    done = ready;
  });
}

cv::Mat PlanarPage::read_stored(cv::Rect area, int reduction) const {
  return reduction == overview_reduction_ && area == overview_area_ ? overview_
                                                                    : read_bgr(planes_, icc(), area, reduction);
}

}  // namespace redseal::io
