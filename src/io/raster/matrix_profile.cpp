#include "io/raster/matrix_profile.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core/hal/intrin.hpp>

#include "io/raster/lcms.hpp"

namespace redseal::io {
namespace {

constexpr int kFullLight = 1 << 14;  ///< Fewer steps would skip levels in the shadows.
constexpr float kMostLight = 8;      ///< Bounds what a damaged profile can put in the tables.

/// The sRGB level of each step of linear light.
const Bytes& srgb_levels() {
  static const Bytes levels = [] {
    Bytes table;
    for (int level = 0; level < 256; ++level) {
      const double upper = (level + 0.5) / 255;
      const double light = upper <= 0.04045 ? upper / 12.92 : std::pow((upper + 0.055) / 1.055, 2.4);
      table.resize(static_cast<std::size_t>(light * kFullLight) + 1, level);
    }
    return table;
  }();
  return levels;
}

/// From the XYZ of a profile's connection space, which is lit by D50.
const cv::Matx33d kXyzToLinearBgr =
    cv::Matx33d(0.14307, 0.38515, 0.43604, 0.06061, 0.71690, 0.22249, 0.71390, 0.09708, 0.01392).inv();

}  // namespace

std::optional<MatrixProfile> MatrixProfile::parse(ByteView icc) {
  constexpr cmsTagSignature kPrimaries[] = {cmsSigRedColorantTag, cmsSigGreenColorantTag, cmsSigBlueColorantTag};
  constexpr cmsTagSignature kCurves[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
  const Profile profile = open_profile(icc);
  if (!profile || cmsGetColorSpace(profile.get()) != cmsSigRgbData || cmsIsTag(profile.get(), cmsSigAToB0Tag) != 0)
    return {};
  std::optional<MatrixProfile> result(std::in_place);
  for (int channel = 0; channel < 3; ++channel) {
    const auto* primary = static_cast<const cmsCIEXYZ*>(cmsReadTag(profile.get(), kPrimaries[channel]));
    const auto* curve = static_cast<const cmsToneCurve*>(cmsReadTag(profile.get(), kCurves[channel]));
    if (primary == nullptr || curve == nullptr) return {};
    const cv::Vec3d full = kXyzToLinearBgr * cv::Vec3d(primary->X, primary->Y, primary->Z);
    for (int level = 0; level < 256; ++level) {
      const cv::Vec3d light = full * cmsEvalToneCurveFloat(curve, static_cast<float>(level) / 255);
      if (!(cv::norm(light) < kMostLight)) return {};
      const cv::Vec3i steps = light * kFullLight;
      result->light_[channel][level] = {steps[0], steps[1], steps[2], 0};
    }
  }
  return result;
}

cv::Mat MatrixProfile::to_bgr(const cv::Mat& rgb) const {
  const uchar* levels = srgb_levels().data();
  const auto* reds = light_[0].data();
  const auto* greens = light_[1].data();
  const auto* blues = light_[2].data();
  cv::Mat bgr(rgb.size(), CV_8UC3);
  for (int y = 0; y < rgb.rows; ++y) {
    const uchar* from = rgb.ptr(y);
    for (uchar *to = bgr.ptr(y), *end = to + 3 * rgb.cols; to < end; from += 3, to += 3) {
      const cv::v_int32x4 sum =
          cv::v_load(reds[from[0]].val) + cv::v_load(greens[from[1]].val) + cv::v_load(blues[from[2]].val);
      short light[8];
      cv::v_store(light, cv::v_min(cv::v_max(cv::v_pack(sum, sum), cv::v_setzero_s16()), cv::v_setall_s16(kFullLight)));
      for (int c = 0; c < 3; ++c) to[c] = levels[light[c]];
    }
  }
  return bgr;
}

}  // namespace redseal::io
