#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "image/boxes.hpp"
#include "seal/detection.hpp"

namespace redseal {

inline bool is_elliptic(Shape shape) { return shape == Shape::round || shape == Shape::oval; }

/// How far past its outline a seal's ink may lie, in pixels.
int outline_slack(const Detection& seal);

/// CV_8UC1 for `region` of the page: 255 within `margin` pixels of both the seal's outline and its box.
cv::Mat draw_zone(const Detection& seal, cv::Rect region, int margin);

/// The margin at which the seal's own ink ends, so that a header or a rule beside it stays on the page. `mask` is the
/// ink in `region`.
int margin_of_ink(const Detection& seal, cv::Rect region, const cv::Mat& mask);

}  // namespace redseal
