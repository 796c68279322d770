#pragma once

#include <optional>

#include "generator/generator.hpp"
#include "generator/shapes.hpp"

namespace redseal::generator {

/// Where the paper is in the picture.
struct View {
  cv::Size size;
  cv::Matx33d to_pixels;
  Area paper;
  double blur = 0;
};

struct Impression {
  TrueSeal seal;
  cv::Rect area;     ///< Holds the seal's box and the faintest fringe of its ink.
  cv::Mat on_white;  ///< Of the area's size, like `mask`.
  cv::Mat mask;
};

/// Empty when no ink lands in the picture.
std::optional<Impression> press(const Stamp& stamp, const View& view);

}  // namespace redseal::generator
