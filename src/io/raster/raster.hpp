#pragma once

#include <opencv2/core.hpp>
#include <span>

#include "image/page.hpp"
#include "io/raster/colour.hpp"
#include "io/raster/tags.hpp"

namespace redseal::io {

enum class Alpha { none, straight, premultiplied };

/// An image as its file stores it, so that writing it again loses nothing.
struct Raster {
  cv::Mat samples;  ///< 8 or 16 bits: the channels of `space` (red first, unlike OpenCV), then alpha.
  Space space = Space::rgb;
  Alpha alpha = Alpha::none;
  Tags tags;
  cv::Mat indices;  ///< What `samples` were looked up from, if the file has a palette.
};

/// From grey, BGR or BGRA of 8 or 16 bits. Grey shares its memory.
Raster raster_from_mat(const cv::Mat& image, std::optional<double> dpi);
/// The reverse, for grey and RGB, without colour management. Grey with alpha gives BGRA.
cv::Mat mat_from_raster(const Raster& raster);
/// `palette` has 256 RGB or RGBA entries.
Raster raster_from_palette(const cv::Mat& indices, const cv::Mat& palette);
/// One byte for each of the `width` values of 1, 2 or 4 bits in the rows of `packed`.
cv::Mat unpack_bits(const cv::Mat& packed, int width, int bits);

/// An area in 8 bits without alpha, laid on white. May share the raster's memory.
cv::Mat flatten(const Raster& raster, cv::Rect area);

// Each step gives up something that a format cannot hold.
Raster upright(Raster raster);
Raster flattened(Raster raster);
Raster straight_alpha(Raster raster);
/// CMYK becomes sRGB; all else stays.
Raster without_cmyk(Raster raster);
/// 8-bit RGB, with straight alpha or none.
Raster plain_rgb(Raster raster);
/// CMYK, and RGB with a profile, become 8-bit sRGB, laid on white.
Raster without_profile(Raster raster);

/// Lays patches, made on the upright sRGB page, over the raster.
void apply_patches(Raster& raster, std::span<const Patch> patches);

}  // namespace redseal::io
