#pragma once

#include <opencv2/core.hpp>

namespace redseal::io {

/// What turns the stored image into the upright page. The values are EXIF's.
enum class Orientation {
  upright = 1,
  mirror,  ///< Left to right.
  rotate_180,
  flip,  ///< Top to bottom.
  transpose,
  rotate_90,  ///< Clockwise.
  transverse,
  rotate_270,
};

/// Anything but 1 to 8 counts as upright.
Orientation orientation_from_tag(int tag);
/// Each orientation is a transposition or none, and then reversals of the upright page's axes.
bool swaps_sides(Orientation orientation);
bool reverses_x(Orientation orientation);
bool reverses_y(Orientation orientation);
/// The size as stored from the upright one, or the reverse.
cv::Size turned(cv::Size size, Orientation orientation);

/// Both may share the memory of their argument.
cv::Mat to_upright(const cv::Mat& stored, Orientation orientation);
cv::Mat to_stored(const cv::Mat& upright, Orientation orientation);
/// Where an area of an upright page of size `page` lies in the stored image.
cv::Rect to_stored(cv::Rect area, cv::Size page, Orientation orientation);

}  // namespace redseal::io
