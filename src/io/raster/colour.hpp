#pragma once

#include <opencv2/core.hpp>

#include "io/files.hpp"

namespace redseal::io {

/// What a file's samples stand for. The value is the number of channels. In CMYK, 0 is no ink.
enum class Space { grey = 1, rgb = 3, cmyk = 4 };

constexpr int channels(Space space) { return static_cast<int>(space); }

/// 8-bit grey, RGB or CMYK samples as sRGB in OpenCV's order. A profile that is damaged or does not fit is ignored,
/// as viewers ignore it.
cv::Mat to_bgr(const cv::Mat& samples, ByteView icc);
/// The reverse.
cv::Mat from_bgr(const cv::Mat& bgr, Space space, ByteView icc);

/// Whether RGB samples with this profile, or with none, need no conversion.
bool is_srgb(ByteView icc);

}  // namespace redseal::io
