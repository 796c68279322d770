#include "generator/random.hpp"

#include <opencv2/imgproc.hpp>

namespace redseal::generator {

cv::Mat Random::field(cv::Size size, double cell) {
  cell = std::max(cell, 1.0);
  cv::Mat knots(cvCeil(size.height / cell) + 1, cvCeil(size.width / cell) + 1, CV_32F);
  cv::RNG(seed()).fill(knots, cv::RNG::NORMAL, 0, 1);
  cv::Mat smooth;
  cv::resize(knots, smooth, size, 0, 0, cv::INTER_CUBIC);
  return smooth;
}

cv::Vec3b Random::colour(std::initializer_list<cv::Vec3b> choices) {
  const cv::Vec3b first = pick(choices);
  const cv::Vec3b second = pick(choices);
  const cv::Vec3d base = mix(first, second, real(0, 0.4));
  return base + cv::Vec3d{around(6), around(6), around(6)};
}

}  // namespace redseal::generator
