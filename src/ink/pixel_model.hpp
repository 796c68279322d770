#pragma once

#include <opencv2/core.hpp>
#include <span>
#include <string_view>

#include "learn/perceptron.hpp"

namespace redseal {

/// The perceptron that tells, at full resolution, which pixels of a seal are ink.
struct PixelModel {
  cv::Vec3f ink;         ///< The typical ink relative to its paper: blue, green, red, where 1 is the paper.
  learn::Linear linear;  ///< One weight for each of pixel_feature_names().
};

std::span<const std::string_view> pixel_feature_names();

}  // namespace redseal
