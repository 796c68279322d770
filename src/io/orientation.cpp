#include "io/orientation.hpp"

#include <utility>

namespace redseal::io {
namespace {

cv::Mat reversed(const cv::Mat& image, Orientation orientation) {
  const bool x = reverses_x(orientation);
  const bool y = reverses_y(orientation);
  if (image.empty() || (!x && !y)) return image;
  cv::Mat result;
  cv::flip(image, result, x && y ? -1 : static_cast<int>(x));
  return result;
}

cv::Mat transposed(const cv::Mat& image, Orientation orientation) {
  if (!swaps_sides(orientation)) return image;
  cv::Mat result;
  cv::transpose(image, result);
  return result;
}

}  // namespace

Orientation orientation_from_tag(int tag) {
  return tag >= 1 && tag <= 8 ? static_cast<Orientation>(tag) : Orientation::upright;
}

bool swaps_sides(Orientation orientation) { return orientation >= Orientation::transpose; }

bool reverses_x(Orientation orientation) {
  using enum Orientation;
  return orientation == mirror || orientation == rotate_180 || orientation == rotate_90 || orientation == transverse;
}

bool reverses_y(Orientation orientation) {
  using enum Orientation;
  return orientation == flip || orientation == rotate_180 || orientation == rotate_270 || orientation == transverse;
}

cv::Size turned(cv::Size size, Orientation orientation) {
  return swaps_sides(orientation) ? cv::Size(size.height, size.width) : size;
}

cv::Mat to_upright(const cv::Mat& stored, Orientation orientation) {
  return reversed(transposed(stored, orientation), orientation);
}

cv::Mat to_stored(const cv::Mat& upright, Orientation orientation) {
  return transposed(reversed(upright, orientation), orientation);
}

cv::Rect to_stored(cv::Rect area, cv::Size page, Orientation orientation) {
  if (reverses_x(orientation)) area.x = page.width - area.br().x;
  if (reverses_y(orientation)) area.y = page.height - area.br().y;
  return swaps_sides(orientation) ? cv::Rect(area.y, area.x, area.height, area.width) : area;
}

}  // namespace redseal::io
