#pragma once

#include <opencv2/core.hpp>
#include <optional>

#include "io/files.hpp"

namespace redseal::io {

/// 8-bit grey, BGR or BGRA (straight alpha) as a PNG. Favours speed over size; a mostly flat page costs little.
Bytes encode_png(const cv::Mat& image, std::optional<double> dpi = {});

}  // namespace redseal::io
