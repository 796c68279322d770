#pragma once

#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "generator/shapes.hpp"

namespace redseal::generator {

enum class Font { serif, serif_bold, sans, sans_bold, brush, brush_bold, latin, latin_bold, latin_serif_bold, mono };

/// In ems, with y running down from the middle of the line.
struct Glyph {
  std::vector<Curve> contours;
  Area bounds;
  double advance = 0;
};

/// Each thread loads a glyph once and keeps it.
const Glyph& glyph(Font font, char32_t character);

struct Paint {
  cv::Vec3b colour;
  bool opaque = false;  ///< Otherwise it multiplies what lies below, as ink does.
};

/// Fills `contours`, which `to_pixels` places on `image` (one or three channels of 8 bits), with exact antialiasing.
void rasterise(std::span<const Curve> contours, const cv::Matx33d& to_pixels, const Paint& paint, cv::Mat image);

inline Point project(const cv::Matx33d& transform, Point point) {
  const cv::Vec3d moved = transform * cv::Vec3d(point.x, point.y, 1);
  return Point(moved[0], moved[1]) / moved[2];
}

}  // namespace redseal::generator
