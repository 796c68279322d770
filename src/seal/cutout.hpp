#pragma once

#include <opencv2/core.hpp>

#include "ink/seal_ink.hpp"
#include "redseal/options.hpp"

namespace redseal {

/// The box around the ink in `amount`, without specks at its sides. Empty if there is no ink.
cv::Rect tight_box(const cv::Mat& amount);

/// `amount` of `ink` as BGRA with straight alpha. Thin ink is the same colour and more transparent, so no ground
/// shows a fringe. Does not straighten.
cv::Mat draw_cutout(const cv::Mat& amount, const SealInk& ink, const CutoutOptions& options);

}  // namespace redseal
