#include "io/raster/colour.hpp"

#include <lcms2.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>
#include <opencv2/imgproc.hpp>

namespace redseal::io {
namespace {

constexpr std::size_t kCachedTransforms = 16;
constexpr double kSrgbTolerance = 1;  ///< Levels by which the many sRGB profiles differ from one another.
constexpr int kInversionSteps = 24;
constexpr double kInversionRate = 0.4;  ///< Higher overshoots in the shadows of a linear profile.

enum class Direction { to_srgb, from_srgb };

/// Null where the samples need no transform, or the profile gives none.
using Transform = std::shared_ptr<void>;

Transform create_transform(Space space, ByteView icc, Direction direction, cmsUInt32Number flags) {
  using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
  const Profile device(cmsOpenProfileFromMem(icc.data(), icc.size()), cmsCloseProfile);
  if (!device) return {};
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  const cmsUInt32Number layout = space == Space::cmyk ? TYPE_CMYK_8 : TYPE_RGB_8;
  cmsHTRANSFORM transform =
      direction == Direction::to_srgb
          ? cmsCreateTransform(device.get(), layout, srgb.get(), TYPE_BGR_8, INTENT_PERCEPTUAL, flags)
          : cmsCreateTransform(srgb.get(), TYPE_BGR_8, device.get(), layout, INTENT_PERCEPTUAL, flags);
  return transform != nullptr ? Transform(transform, cmsDeleteTransform) : nullptr;
}

cv::Mat run(const Transform& transform, const cv::Mat& from, int channels) {
  cv::Mat to(from.size(), CV_8UC(channels));
  cmsDoTransformLineStride(transform.get(), from.data, to.data, from.cols, from.rows, from.step, to.step, 0, 0);
  return to;
}

cv::Mat converted(const cv::Mat& image, cv::ColorConversionCodes code) {
  cv::Mat result;
  cv::cvtColor(image, result, code);
  return result;
}

/// Tries a few colours, which is far quicker than preparing a fast transform.
bool acts_as_srgb(ByteView icc) {
  const Transform transform = create_transform(Space::rgb, icc, Direction::to_srgb, cmsFLAGS_NOOPTIMIZE);
  if (!transform) return true;
  cv::Mat3b probes;
  for (const uchar red : {48, 140, 255}) {
    for (const uchar green : {48, 140, 255}) {
      for (const uchar blue : {48, 140, 255}) probes.push_back(cv::Vec3b(red, green, blue));
    }
  }
  return cv::norm(run(transform, probes, 3), converted(probes, cv::COLOR_RGB2BGR), cv::NORM_INF) <= kSrgbTolerance;
}

Transform cached_transform(Space space, ByteView icc, Direction direction) {
  if (icc.empty() || space == Space::grey) return {};
  struct Entry {
    Space space;
    Direction direction;
    Bytes icc;
    Transform transform;
  };
  static std::mutex mutex;
  static std::deque<Entry> cache;
  const std::lock_guard lock(mutex);
  for (const Entry& entry : cache) {
    if (entry.space == space && entry.direction == direction && as_text(entry.icc) == as_text(icc)) {
      return entry.transform;
    }
  }
  if (cache.size() == kCachedTransforms) cache.pop_front();
  const bool needless = space == Space::rgb && acts_as_srgb(icc);
  cache.push_back({space, direction, Bytes(icc.begin(), icc.end()),
                   needless ? nullptr : create_transform(space, icc, direction, cmsFLAGS_NOCACHE)});
  return cache.back().transform;
}

cv::Mat plain_cmyk_to_bgr(const cv::Mat4b& cmyk) {
  cv::Mat3b bgr(cmyk.size());
  std::transform(cmyk.begin(), cmyk.end(), bgr.begin(), [](const cv::Vec4b& ink) {
    const auto light = [&](int channel) { return ((255 - ink[channel]) * (255 - ink[3]) + 127) / 255; };
    return cv::Vec3b(light(2), light(1), light(0));
  });
  return bgr;
}

cv::Mat plain_bgr_to_cmyk(const cv::Mat3b& bgr) {
  cv::Mat4b cmyk(bgr.size());
  std::transform(bgr.begin(), bgr.end(), cmyk.begin(), [](const cv::Vec3b& light) {
    const int most = std::max<int>({light[0], light[1], light[2], 1});
    const auto ink = [&](int channel) { return 255 - (light[channel] * 255 + most / 2) / most; };
    return cv::Vec4b(ink(2), ink(1), ink(0), 255 - most);
  });
  return cmyk;
}

/// Scanners' profiles often go one way only, so search for the samples that give these colours.
cv::Mat invert(const Transform& to_srgb, const cv::Mat& bgr) {
  cv::Mat samples = converted(bgr, cv::COLOR_BGR2RGB);
  for (int step = 0; step < kInversionSteps; ++step) {
    cv::Mat miss;
    cv::subtract(bgr, run(to_srgb, samples, 3), miss, cv::noArray(), CV_32F);
    cv::addWeighted(samples, 1, converted(miss, cv::COLOR_BGR2RGB), kInversionRate, 0, samples, CV_8U);
  }
  return samples;
}

}  // namespace

cv::Mat to_bgr(const cv::Mat& samples, ByteView icc) {
  const auto space = static_cast<Space>(samples.channels());
  if (const Transform transform = cached_transform(space, icc, Direction::to_srgb)) return run(transform, samples, 3);
  if (space == Space::cmyk) return plain_cmyk_to_bgr(samples);
  return converted(samples, space == Space::grey ? cv::COLOR_GRAY2BGR : cv::COLOR_RGB2BGR);
}

cv::Mat from_bgr(const cv::Mat& bgr, Space space, ByteView icc) {
  if (const Transform transform = cached_transform(space, icc, Direction::from_srgb)) {
    return run(transform, bgr, channels(space));
  }
  if (space == Space::cmyk) return plain_bgr_to_cmyk(bgr);
  if (const Transform forward = cached_transform(space, icc, Direction::to_srgb)) return invert(forward, bgr);
  return converted(bgr, space == Space::grey ? cv::COLOR_BGR2GRAY : cv::COLOR_BGR2RGB);
}

}  // namespace redseal::io
