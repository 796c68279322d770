#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace redseal::training {

/// A box around each stamp in a mask that is nonzero on ink. Stamps that touch count as one.
std::vector<cv::Rect> group_ink(const cv::Mat& ink);

}  // namespace redseal::training
