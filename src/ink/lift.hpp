#pragma once

#include <opencv2/core.hpp>

#include "ink/pixel_model.hpp"
#include "ink/seal_ink.hpp"

namespace redseal {

/// The value of Lifted::amount for the seal's strong ink.
constexpr int kStrongAmount = 200;

/// A region's ink, and the page beneath. Each picture has the region's size.
struct Lifted {
  cv::Mat mask;     ///< CV_8UC1, 255 where the pixel perceptron says ink.
  cv::Mat amount;   ///< CV_8UC1.
  cv::Mat beneath;  ///< BGR, valid where `changed`. Both are empty unless asked for.
  cv::Mat changed;  ///< CV_8UC1, nonzero where ink or its halo was taken out.
};

Lifted lift_ink(const cv::Mat& bgr, const SealInk& ink, const PixelModel& model, bool beneath);

}  // namespace redseal
