#pragma once

#include <opencv2/core.hpp>

namespace redseal {

/// Pixels a side of one cell of a paper estimate.
constexpr int kPaperCell = 4;

/// The colour of the bare paper under `bgr`, one BGR pixel for each cell. It bridges marks up to `widest_mark`
/// pixels across, and follows anything wider: shadows, tinted panels, the desk around a photographed page.
cv::Mat estimate_paper(const cv::Mat& bgr, int widest_mark);

}  // namespace redseal
