#pragma once

#include <opencv2/core.hpp>

#include "image/page.hpp"

namespace redseal {

/// A whole page at low resolution.
struct Overview {
  explicit Overview(const Page& page);

  /// False for grey and black-and-white pages.
  bool has_colour() const;

  int reduction = 1;  ///< Page pixels for each overview pixel, a side.
  cv::Mat bgr;
  cv::Mat paper;  ///< From estimate_paper().
};

}  // namespace redseal
