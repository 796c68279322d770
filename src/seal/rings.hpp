#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "seal/ellipse.hpp"

namespace redseal {

struct Ring {
  Ellipse ellipse;
  float support = 0;  ///< The share of the ellipse that edges of ink follow.
  cv::Rect2f traced;  ///< The box around those edges.
};

/// Circles and ellipses that the outer edge of some ink follows, also where they are broken, cut or touch other ink.
std::vector<Ring> find_rings(const cv::Mat& evidence, const cv::Mat& halved);

}  // namespace redseal
