#pragma once

#include <opencv2/core.hpp>
#include <optional>

#include "ink/marker.hpp"

namespace redseal {

/// A colour relative to paper, split as JPEG splits it: sharp edges survive in `dark`, and only there.
struct Shade {
  static constexpr float kBlueWeight = 0.114F;
  static constexpr float kGreenWeight = 0.587F;
  static constexpr float kRedWeight = 0.299F;

  static Shade of(float blue, float green, float red) {
    const float luma = kBlueWeight * blue + kGreenWeight * green + kRedWeight * red;
    return {1 - luma, blue - luma, red - luma};
  }
  float blue() const { return 1 - dark + blueness; }
  float green() const { return 1 - dark - (kBlueWeight * blueness + kRedWeight * redness) * (1 / kGreenWeight); }
  float red() const { return 1 - dark + redness; }

  float dark;
  float blueness;
  float redness;
};

/// The ink of one seal and the paper under it, as measured on the page.
struct SealInk {
  /// The colour on white of `amount` times the strong ink.
  cv::Vec3b colour(float amount = 1) const;

  cv::Mat paper;         ///< CV_32FC3: a coarse grid over the seal's region.
  Shade strong{};        ///< Where the seal is well inked and nothing is printed.
  float print_tint = 0;  ///< The amount of this ink that black print seems to hold, since it is seldom neutral.
  float ground = 0;      ///< The amount of this ink that the paper's noise or pattern seems to hold.
};

/// `zone` is nonzero where the seal lies in `bgr`. Empty if `marker` sees no ink there.
std::optional<SealInk> measure_ink(const cv::Mat& bgr, const cv::Mat& zone, const Marker& marker);

}  // namespace redseal
