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

/// Row c holds the XYZ of each level of channel c alone. Empty if the profile is damaged.
cv::Mat3f ramps_in_xyz(const Profile& profile) {
  const Profile xyz(cmsCreateXYZProfile());
  const Transform transform = owned(cmsCreateTransform(profile.get(), TYPE_RGB_8, xyz.get(), TYPE_XYZ_FLT,
                                                       INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_NOOPTIMIZE));
  if (!transform) return {};
  cv::Mat3b ramps(3, 256, cv::Vec3b());
  for (int channel = 0; channel < 3; ++channel) {
    for (int level = 0; level < 256; ++level) ramps(channel, level)[channel] = level;
  }
  cv::Mat3f result(ramps.size());
  cmsDoTransform(transform.get(), ramps.data, result.data, ramps.total());
  return result;
}

cv::Matx33f xyz_to_linear_bgr() {
  const cv::Mat3f srgb = ramps_in_xyz(Profile(cmsCreate_sRGBProfile()));
  cv::Matx33f primaries;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) primaries(row, column) = srgb(2 - column, 255)[row];
  }
  return primaries.inv();
}

}  // namespace

std::optional<MatrixProfile> MatrixProfile::parse(ByteView icc) {
  const Profile profile = open_profile(icc);
  if (!profile || cmsIsMatrixShaper(profile.get()) == 0 || cmsIsTag(profile.get(), cmsSigAToB0Tag) != 0) return {};
  const cv::Mat3f xyz = ramps_in_xyz(profile);
  if (xyz.empty() || !cv::checkRange(xyz, true, nullptr, -kMostLight, kMostLight)) return {};
  static const cv::Matx33f to_linear = xyz_to_linear_bgr();
  std::optional<MatrixProfile> result(std::in_place);
  for (int channel = 0; channel < 3; ++channel) {
    const cv::Vec3f black = channel == 0 ? cv::Vec3f() : xyz(channel, 0);  // It counts once.
    for (int level = 0; level < 256; ++level) {
      const cv::Vec3i light = to_linear * (xyz(channel, level) - black) * kFullLight;
      result->light_[channel][level] = {light[0], light[1], light[2], 0};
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
