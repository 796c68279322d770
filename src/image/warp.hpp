#pragma once

#include <array>
#include <opencv2/core.hpp>

namespace redseal {

/// Bilinear samples of `bgr`, which is not empty, with its edge pixels repeated outward. Sample (x, y) is taken at
/// `map` × (x, y, 1), counted from the centre of the first pixel. Each of `planes` gets one channel, row after row.
/// It rounds as OpenCV's warp does, to 32nds of a pixel and to whole levels, and is several times faster.
void warp_to_planes(const cv::Mat& bgr, const cv::Matx23f& map, cv::Size size, const std::array<float*, 3>& planes);

}  // namespace redseal
