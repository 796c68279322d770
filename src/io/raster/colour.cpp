#include "io/raster/colour.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <mutex>
#include <opencv2/imgproc.hpp>

#include "io/raster/lcms.hpp"
#include "io/raster/matrix_profile.hpp"
#include "vectorised.hpp"

namespace redseal::io {
namespace {

constexpr std::size_t kCachedConversions = 16;
constexpr double kSrgbTolerance = 1;  ///< Levels by which the many sRGB profiles differ from one another.
constexpr int kInversionSteps = 24;
constexpr double kInversionRate = 0.4;  ///< Higher overshoots in the shadows of a linear profile.

enum class Direction { to_srgb, from_srgb };

/// Empty where the samples need no conversion, or the profile gives none.
using Conversion = std::function<cv::Mat(const cv::Mat&)>;

Conversion lcms_conversion(Space space, ByteView icc, Direction direction, cmsUInt32Number flags) {
  const Profile device = open_profile(icc);
  if (!device) return {};
  const Profile srgb(cmsCreate_sRGBProfile());
  const cmsUInt32Number layout = space == Space::cmyk ? TYPE_CMYK_8 : TYPE_RGB_8;
  const bool forward = direction == Direction::to_srgb;
  const Transform transform =
      owned(forward ? cmsCreateTransform(device.get(), layout, srgb.get(), TYPE_BGR_8, INTENT_PERCEPTUAL, flags)
                    : cmsCreateTransform(srgb.get(), TYPE_BGR_8, device.get(), layout, INTENT_PERCEPTUAL, flags));
  if (!transform) return {};
  return [transform, count = forward ? 3 : channels(space)](const cv::Mat& from) {
    cv::Mat to(from.size(), CV_8UC(count));
    cmsDoTransformLineStride(transform.get(), from.data, to.data, from.cols, from.rows, from.step, to.step, 0, 0);
    return to;
  };
}

cv::Mat converted(const cv::Mat& image, cv::ColorConversionCodes code) {
  cv::Mat result;
  cv::cvtColor(image, result, code);
  return result;
}

/// Tries a few colours, which is far quicker than preparing a fast transform.
bool acts_as_srgb(const Conversion& convert) {
  if (!convert) return true;
  cv::Mat3b probes;
  for (const uchar red : {48, 140, 255}) {
    for (const uchar green : {48, 140, 255}) {
      for (const uchar blue : {48, 140, 255}) probes.push_back(cv::Vec3b(red, green, blue));
    }
  }
  return cv::norm(convert(probes), converted(probes, cv::COLOR_RGB2BGR), cv::NORM_INF) <= kSrgbTolerance;
}

Conversion matrix_conversion(ByteView icc) {
  const auto matrix = MatrixProfile::parse(icc);
  if (!matrix) return {};
  return [tables = std::make_shared<MatrixProfile>(*matrix)](const cv::Mat& rgb) { return tables->to_bgr(rgb); };
}

Conversion create_conversion(Space space, ByteView icc, Direction direction) {
  if (space == Space::rgb) {
    Conversion matrix = matrix_conversion(icc);
    if (acts_as_srgb(matrix ? matrix : lcms_conversion(space, icc, Direction::to_srgb, cmsFLAGS_NOOPTIMIZE))) return {};
    if (matrix && direction == Direction::to_srgb) return matrix;
  }
  return lcms_conversion(space, icc, direction, cmsFLAGS_NOCACHE);
}

Conversion cached_conversion(Space space, ByteView icc, Direction direction) {
  if (icc.empty() || space == Space::grey) return {};
  struct Entry {
    Space space;
    Direction direction;
    Bytes icc;
    Conversion conversion;
  };
  static std::mutex mutex;
  static std::deque<Entry> cache;
  const std::lock_guard lock(mutex);
  for (const Entry& entry : cache) {
    if (entry.space == space && entry.direction == direction && as_text(entry.icc) == as_text(icc)) {
      return entry.conversion;
    }
  }
  if (cache.size() == kCachedConversions) cache.pop_front();
  cache.push_back({space, direction, Bytes(icc.begin(), icc.end()), create_conversion(space, icc, direction)});
  return cache.back().conversion;
}

REDSEAL_VECTORISED void plain_cmyk_row(const uchar* __restrict cmyk, uchar* __restrict bgr, int pixels) {
  for (int x = 0; x < pixels; ++x) {
    for (int c = 0; c < 3; ++c) {
      bgr[3 * x + 2 - c] = static_cast<std::uint16_t>((255 - cmyk[4 * x + c]) * (255 - cmyk[4 * x + 3]) + 127) / 255;
    }
  }
}

cv::Mat plain_cmyk_to_bgr(const cv::Mat& cmyk) {
  cv::Mat bgr(cmyk.size(), CV_8UC3);
  for (int y = 0; y < cmyk.rows; ++y) plain_cmyk_row(cmyk.ptr(y), bgr.ptr(y), cmyk.cols);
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
cv::Mat invert(const Conversion& to_srgb, const cv::Mat& bgr) {
  cv::Mat samples = converted(bgr, cv::COLOR_BGR2RGB);
  for (int step = 0; step < kInversionSteps; ++step) {
    cv::Mat miss;
    cv::subtract(bgr, to_srgb(samples), miss, cv::noArray(), CV_32F);
    cv::addWeighted(samples, 1, converted(miss, cv::COLOR_BGR2RGB), kInversionRate, 0, samples, CV_8U);
  }
  return samples;
}

}  // namespace

bool is_srgb(ByteView icc) { return !cached_conversion(Space::rgb, icc, Direction::to_srgb); }

cv::Mat to_bgr(const cv::Mat& samples, ByteView icc) {
  const auto space = static_cast<Space>(samples.channels());
  if (const Conversion convert = cached_conversion(space, icc, Direction::to_srgb)) return convert(samples);
  if (space == Space::cmyk) return plain_cmyk_to_bgr(samples);
  return converted(samples, space == Space::grey ? cv::COLOR_GRAY2BGR : cv::COLOR_RGB2BGR);
}

cv::Mat from_bgr(const cv::Mat& bgr, Space space, ByteView icc) {
  if (const Conversion convert = cached_conversion(space, icc, Direction::from_srgb)) return convert(bgr);
  if (space == Space::cmyk) return plain_bgr_to_cmyk(bgr);
  if (const Conversion forward = cached_conversion(space, icc, Direction::to_srgb)) return invert(forward, bgr);
  return converted(bgr, space == Space::grey ? cv::COLOR_BGR2GRAY : cv::COLOR_BGR2RGB);
}

}  // namespace redseal::io
