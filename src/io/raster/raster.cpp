#include "io/raster/raster.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <opencv2/imgproc.hpp>

#include "io/raster/pooled_mat.hpp"
#include "vectorised.hpp"

namespace redseal::io {
namespace {

constexpr double kSixteenToEightBits = 1.0 / 257;

cv::Mat eight_bit(const cv::Mat& samples) {
  if (samples.depth() == CV_8U) return samples;
  cv::Mat result;
  samples.convertTo(result, CV_8U, kSixteenToEightBits);
  return result;
}

cv::Rect whole(const Raster& raster) { return {{}, raster.samples.size()}; }

template <int kColours>
REDSEAL_VECTORISED void lay_on_white(const uchar* __restrict from, bool premultiplied, uchar* __restrict to,
                                     int pixels) {
  constexpr std::uint16_t kWhite = kColours == channels(Space::cmyk) ? 0 : 255;
  const std::uint16_t least_weight = premultiplied ? 255 : 0;
  for (int x = 0; x < pixels; ++x) {
    const std::uint16_t alpha = from[x * (kColours + 1) + kColours];
    for (int c = 0; c < kColours; ++c) {
      const std::uint16_t own = from[x * (kColours + 1) + c] * std::max(alpha, least_weight) + 127;
      const std::uint16_t sum = own / 255 + (kWhite & (255 - alpha));
      to[x * kColours + c] = std::min<std::uint16_t>(sum, 255);
    }
  }
}

template <class Sample>
void divide_by_alpha(cv::Mat& samples) {
  constexpr double kOpaque = std::numeric_limits<Sample>::max();
  const int colours = samples.channels() - 1;
  for (int y = 0; y < samples.rows; ++y) {
    for (int x = 0; x < samples.cols; ++x) {
      auto* pixel = samples.ptr<Sample>(y, x);
      const double gain = kOpaque / std::max<Sample>(pixel[colours], 1);
      for (int c = 0; c < colours; ++c) pixel[c] = cv::saturate_cast<Sample>(std::min(pixel[c] * gain, kOpaque));
    }
  }
}

template <class Colour>
void look_up(const cv::Mat& indices, const Colour* palette, cv::Mat& samples) {
  for (int y = 0; y < indices.rows; ++y) {
    std::transform(indices.ptr(y), indices.ptr(y) + indices.cols, samples.ptr<Colour>(y),
                   [&](uchar index) { return palette[index]; });
  }
}

}  // namespace

Raster raster_from_mat(const cv::Mat& image, std::optional<double> dpi) {
  CV_Assert(image.depth() == CV_8U || image.depth() == CV_16U);
  Raster raster;
  raster.tags.dpi = square_dpi(dpi);
  if (image.channels() == 1) {
    raster.space = Space::grey;
    raster.samples = image;
  } else {
    raster.alpha = image.channels() == 4 ? Alpha::straight : Alpha::none;
    cv::cvtColor(image, raster.samples, image.channels() == 4 ? cv::COLOR_BGRA2RGBA : cv::COLOR_BGR2RGB);
  }
  return raster;
}

cv::Mat mat_from_raster(const Raster& raster) {
  if (raster.samples.channels() == 1) return raster.samples;
  const bool grey = raster.space == Space::grey;
  const int from_to[] = {grey ? 0 : 2, 0, grey ? 0 : 1, 1, 0, 2, channels(raster.space), 3};
  cv::Mat image(raster.samples.size(), CV_MAKETYPE(raster.samples.depth(), raster.alpha == Alpha::none ? 3 : 4));
  cv::mixChannels(&raster.samples, 1, &image, 1, from_to, image.channels());
  return image;
}

Raster raster_from_palette(const cv::Mat& indices, const cv::Mat& palette) {
  Raster raster;
  raster.indices = indices;
  raster.samples = pooled_mat(indices.size(), palette.type());
  if (palette.channels() == 4) {
    raster.alpha = Alpha::straight;
    look_up(indices, palette.ptr<cv::Vec4b>(), raster.samples);
  } else {
    look_up(indices, palette.ptr<cv::Vec3b>(), raster.samples);
  }
  return raster;
}

cv::Mat unpack_bits(const cv::Mat& packed, int width, int bits) {
  const int per_byte = 8 / bits;
  uchar values[256][8] = {};
  for (int byte = 0; byte < 256; ++byte) {
    for (int i = 0; i < per_byte; ++i) values[byte][i] = (byte >> (8 - bits * (i + 1))) & ((1 << bits) - 1);
  }
  cv::Mat result = pooled_mat({width + 8, packed.rows}, CV_8U);  // Room to copy 8 values at the end of a row too.
  for (int y = 0; y < packed.rows; ++y) {
    const uchar* from = packed.ptr(y);
    uchar* to = result.ptr(y);
    for (int x = 0; x < width; x += per_byte) std::memcpy(to + x, values[*from++], 8);
  }
  return result.colRange(0, width);
}

cv::Mat flatten(const Raster& raster, cv::Rect area) {
  cv::Mat samples = eight_bit(raster.samples(area));
  if (raster.alpha == Alpha::none) return samples;
  cv::Mat result(area.size(), CV_8UC(channels(raster.space)));
  const bool premultiplied = raster.alpha == Alpha::premultiplied;
  for (int y = 0; y < result.rows; ++y) {
    if (raster.space == Space::grey) lay_on_white<1>(samples.ptr(y), premultiplied, result.ptr(y), result.cols);
    if (raster.space == Space::rgb) lay_on_white<3>(samples.ptr(y), premultiplied, result.ptr(y), result.cols);
    if (raster.space == Space::cmyk) lay_on_white<4>(samples.ptr(y), premultiplied, result.ptr(y), result.cols);
  }
  return result;
}

Raster upright(Raster raster) {
  raster.samples = to_upright(raster.samples, raster.tags.orientation);
  raster.indices = to_upright(raster.indices, raster.tags.orientation);
  raster.tags = upright(std::move(raster.tags));
  return raster;
}

Raster flattened(Raster raster) {
  raster.samples = flatten(raster, whole(raster));
  raster.alpha = Alpha::none;
  return raster;
}

Raster straight_alpha(Raster raster) {
  if (raster.alpha != Alpha::premultiplied) return raster;
  raster.samples = raster.samples.clone();
  (raster.samples.depth() == CV_8U ? divide_by_alpha<uchar> : divide_by_alpha<ushort>)(raster.samples);
  raster.alpha = Alpha::straight;
  return raster;
}

Raster without_cmyk(Raster raster) {
  return raster.space == Space::cmyk ? without_profile(std::move(raster)) : std::move(raster);
}

Raster plain_rgb(Raster raster) {
  raster = straight_alpha(without_cmyk(std::move(raster)));
  raster.samples = eight_bit(raster.samples);
  if (raster.space != Space::grey) return raster;
  raster.samples = mat_from_raster(raster);
  if (raster.alpha == Alpha::none) cv::cvtColor(raster.samples, raster.samples, cv::COLOR_GRAY2RGB);
  raster.space = Space::rgb;
  raster.tags.icc.clear();
  return raster;
}

Raster without_profile(Raster raster) {
  if (raster.space == Space::grey) raster.tags.icc.clear();
  if (raster.space != Space::cmyk && raster.tags.icc.empty()) return raster;
  Raster result = raster_from_mat(to_bgr(flatten(raster, whole(raster)), raster.tags.icc), {});
  result.tags = {raster.tags.orientation, raster.tags.dpi, {}};
  return result;
}

}  // namespace redseal::io
