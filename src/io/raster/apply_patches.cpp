#include <algorithm>

#include "io/raster/raster.hpp"

namespace redseal::io {
namespace {

constexpr double kEightToSixteenBits = 257;

/// Whether the paper around the seal is transparent, as on a page exported without a background.
bool on_clear_ground(const cv::Mat& samples, const cv::Mat& changed) {
  cv::Mat alpha;
  cv::extractChannel(samples, alpha, samples.channels() - 1);
  const cv::Mat around = changed == 0;
  const double half_opaque = samples.depth() == CV_8U ? 0x80 : 0x8000;
  return cv::countNonZero(around) > 0 && cv::mean(alpha, around)[0] < half_opaque;
}

/// Samples with alpha that look like `opaque` when laid on white. On a clear ground they are as clear as they can be:
/// opaque white would show the seal's shape on any other ground.
cv::Mat with_alpha(const cv::Mat& opaque, const Raster& raster, bool clear_ground) {
  const int colours = opaque.channels();
  const int white = raster.space == Space::cmyk ? 0 : 255;
  cv::Mat result(opaque.size(), CV_8UC(colours + 1));
  for (int y = 0; y < opaque.rows; ++y) {
    for (int x = 0; x < opaque.cols; ++x) {
      const uchar* from = opaque.ptr(y, x);
      uchar* to = result.ptr(y, x);
      int alpha = clear_ground ? 0 : 255;
      for (int c = 0; c < colours; ++c) alpha = std::max(alpha, std::abs(from[c] - white));
      const double gain = raster.alpha == Alpha::straight ? 255.0 / std::max(alpha, 1) : 1;
      for (int c = 0; c < colours; ++c) to[c] = cv::saturate_cast<uchar>((from[c] - (white & (255 - alpha))) * gain);
      to[colours] = alpha;
    }
  }
  return result;
}

}  // namespace

void apply_patches(Raster& raster, std::span<const Patch> patches) {
  const Orientation orientation = raster.tags.orientation;
  const cv::Size page = turned(raster.samples.size(), orientation);
  for (const Patch& patch : patches) {
    cv::Mat target = raster.samples(to_stored(patch.area, page, orientation));
    const cv::Mat changed = to_stored(patch.changed, orientation);
    cv::Mat samples = from_bgr(to_stored(patch.pixels, orientation), raster.space, raster.tags.icc);
    if (raster.alpha != Alpha::none) samples = with_alpha(samples, raster, on_clear_ground(target, changed));
    if (target.depth() == CV_16U) samples.convertTo(samples, CV_16U, kEightToSixteenBits);
    samples.copyTo(target, changed);
  }
}

}  // namespace redseal::io
