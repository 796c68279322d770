#pragma once

#include <opencv2/core.hpp>

namespace redseal {

/// The mean of each `cell` of an 8-bit image; a remainder at the right or the bottom is dropped. With a cell of one
/// pixel, the image itself.
cv::Mat box_reduce(const cv::Mat& image, cv::Size cell);

}  // namespace redseal
