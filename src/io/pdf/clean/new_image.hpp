#pragma once

#include <span>

#include "image/page.hpp"
#include "io/orientation.hpp"
#include "io/pdf/rewrite.hpp"

namespace redseal::io::pdf {

/// 8-bit grey or RGB.
NewImage new_image(const cv::Mat& samples);

/// An opaque image with patches made on its upright pixels. Away from them it keeps its pixels, and a JPEG its blocks.
NewImage patched_image(const Object& image, Orientation orientation, std::span<const Patch> patches);

/// In place of a masked image or a stencil: `bgra` has straight alpha.
NewImage masked_image(const Object& image, const cv::Mat& bgra);

}  // namespace redseal::io::pdf
