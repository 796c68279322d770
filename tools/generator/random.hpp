#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <opencv2/core.hpp>
#include <random>

namespace redseal::generator {

/// Seeded choices. The standard distributions differ between libraries, so only the engine is used.
class Random {
 public:
  /// `stream` keeps apart the parts of a page that share a seed.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : engine_(seed * 1000003 + stream) {}

  std::uint64_t seed() { return engine_(); }
  double real(double low, double high) { return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53; }
  /// As likely to double as to halve.
  double scale(double low, double high) { return std::exp(real(std::log(low), std::log(high))); }
  double around(double reach) { return real(-reach, reach); }
  /// Both ends are included.
  int integer(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  bool chance(double probability) { return real(0, 1) < probability; }
  cv::Point2d point(cv::Rect2d area) { return {area.x + real(0, area.width), area.y + real(0, area.height)}; }
  cv::Point2d offset(double reach) { return {around(reach), around(reach)}; }

  template <class Range>
  auto pick(const Range& choices) {
    return std::data(choices)[engine_() % std::size(choices)];
  }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return pick<std::initializer_list<T>>(choices);
  }

  /// A CV_32F field with a deviation near 1 and features about `cell` pixels wide.
  cv::Mat field(cv::Size size, double cell);
  /// A colour near one of `choices`, or between two of them.
  cv::Vec3b colour(std::initializer_list<cv::Vec3b> choices);

 private:
  std::mt19937_64 engine_;
};

inline cv::Vec3b mix(const cv::Vec3b& from, const cv::Vec3b& to, double share) {
  return cv::Vec3d(from) * (1 - share) + cv::Vec3d(to) * share;
}

}  // namespace redseal::generator
