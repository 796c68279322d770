#pragma once

#include <opencv2/core.hpp>

#include "redseal/seal.hpp"

namespace redseal {

/// A seal's ink, turned so that its text is upright and, if it is round, stretched to a circle.
struct Upright {
  cv::Mat amount;
  cv::Point2f centre;
  cv::Size2f radii;  ///< Half the outline's width and height.
};

/// `outline` is in pixels of `amount`. The text of a `partial` seal does not tell which way is up.
Upright set_upright(const cv::Mat& amount, Shape shape, const cv::RotatedRect& outline, bool partial);

}  // namespace redseal
