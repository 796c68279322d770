#pragma once

#include <opencv2/core.hpp>
#include <span>

#include "image/page.hpp"

namespace redseal::io::pdf {

/// One seal as the page shows it, for telling which of the page's objects draw it. All images cover `window`.
struct Imprint {
  /// The image is on white.
  static cv::Mat painted(const cv::Mat& bgr);

  /// `patch` is one of `patches`, which give `page` without its seals.
  Imprint(const Page& page, const Patch& patch, std::span<const Patch> patches);

  /// Whether the colour has the ink's hue, however pale.
  bool has_hue(const cv::Vec3b& colour) const;
  cv::Mat with_hue(const cv::Mat& bgr) const;
  /// The ink that shows in this image of some of the page's objects.
  cv::Mat ink_in(const cv::Mat& bgr) const;
  /// The share of the ink that lies in a mask.
  double share(const cv::Mat& mask) const;

  cv::Rect area;    ///< The patch's, with a margin for faint parts that were missed.
  cv::Rect window;  ///< With a wider margin, where objects that are more than the seal give themselves away.
  cv::Mat sealed;
  cv::Mat unsealed;
  cv::Mat changed;
  cv::Mat ink;        ///< Changed plainly.
  cv::Mat explained;  ///< Drawn by objects that have been removed or retouched.
  cv::Vec3f hue;      ///< The direction away from grey in which the ink moves colours.
};

/// Nonzero within `pixels` of the mask.
cv::Mat widened(const cv::Mat& mask, int pixels);

}  // namespace redseal::io::pdf
