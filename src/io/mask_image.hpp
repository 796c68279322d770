#pragma once

#include <opencv2/core.hpp>

#include "io/files.hpp"
#include "redseal/options.hpp"

namespace redseal::io {

/// The values of an annotation mask as its author saved them: upright, with no colour management.
struct MaskImage {
  cv::Mat pixels;   ///< 8 or 16 bits; grey, BGR or BGRA. A palette is looked up, and grey with alpha is BGRA.
  cv::Mat indices;  ///< CV_8UC1 palette indices of a palette PNG or TIFF; else empty.
};

/// The first page of an image file of any supported format.
MaskImage read_mask_image(ByteView file, const ReadOptions& options = {});

}  // namespace redseal::io
