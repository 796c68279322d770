#pragma once

#include <opencv2/core.hpp>

namespace redseal {

/// The mean of each `cell` of an 8-bit image; a remainder at the right or the bottom is dropped. With a cell of one
/// pixel, the image itself.
cv::Mat box_reduce(const cv::Mat& image, cv::Size cell);

/// The pixel in the middle of each whole square cell of an 8-bit image.
cv::Mat middles_of_cells(const cv::Mat& image, int side);

}  // namespace redseal
