#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "seal/ellipse.hpp"

namespace redseal {

/// Where ink ends and faces open paper, as the outer edge of a seal does. Pixel x spans x to x + 1, and every point is
/// on the picture. Ink with less evidence than `faintest` has no edges.
std::vector<EdgePoint> find_edge_points(const cv::Mat& evidence, int faintest);

}  // namespace redseal
