#pragma once

#include <optional>

#include "io/orientation.hpp"
#include "io/pdf/drawing.hpp"
#include "redseal/options.hpp"

namespace redseal::io::pdf {

/// An opaque image that is all there is to see on a page. Its pixels are the page's.
struct PlainScan {
  Object image;
  Orientation orientation;
};

/// How a page lies on a grid of pixels.
struct Layout {
  cv::Rect2d box;    ///< What the pixels show, in user space.
  int rotation = 0;  ///< Clockwise: 0, 90, 180 or 270.
  cv::Size size;
  double dpi = 0;
  std::optional<PlainScan> scan;

  QPDFMatrix to_pixels() const;
  cv::Rect2d to_user_space(cv::Rect pixels) const { return transformed(inverse(to_pixels()), pixels); }
};

/// Throws if the page or one of its images is over the limit.
Layout lay_out(const Drawing& drawing, const ReadOptions& options);

}  // namespace redseal::io::pdf
