#pragma once

#include <opencv2/core.hpp>

#include "training/example.hpp"

namespace redseal::training {

/// Which pixels of `region` are clearly its ink, with no model and no assumed colour: 255 in a CV_8UC1 of the size of
/// `bgr`, the region as read at `reduction`. A mask or scribbles decide where there are any.
cv::Mat clear_ink(const Labels& labels, const Region& region, const cv::Mat& bgr, int reduction);

}  // namespace redseal::training
