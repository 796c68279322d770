#pragma once

#include <opencv2/core.hpp>

namespace redseal {

/// The pixels of straight lines that run right across `amount`, about level or plumb. A form's rule may have the
/// seal's colour, but it belongs to the page.
struct Rules {
  cv::Mat all;   ///< CV_8UC1. Both are empty when there is no rule.
  cv::Mat bare;  ///< Without the places where a stroke of the seal crosses.
};

Rules find_rules(const cv::Mat& amount);

}  // namespace redseal
