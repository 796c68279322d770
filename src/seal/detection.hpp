#pragma once

#include <opencv2/core.hpp>

#include "redseal/seal.hpp"

namespace redseal {

/// Where a seal lies, before its ink is lifted. In page pixels, good to a few percent of the seal's size.
struct Detection {
  cv::Rect box;
  Shape shape = Shape::other;
  /// The outer edge: an ellipse for round and oval seals, else a rectangle. It may reach past the page.
  cv::RotatedRect outline;
  double score = 0;
  bool partial = false;
  std::size_t marker = 0;  ///< Which of the finder's sees it.
};

}  // namespace redseal
