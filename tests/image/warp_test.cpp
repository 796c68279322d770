#include "image/warp.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <opencv2/imgproc.hpp>

namespace redseal {
namespace {

RC_GTEST_PROP(Warp, MatchesOpenCv, (std::uint64_t seed)) {
  cv::RNG random(seed);
  cv::Mat around(random.uniform(3, 40), random.uniform(3, 40), CV_8UC3);
  random.fill(around, cv::RNG::UNIFORM, 0, 256);
  const cv::Mat bgr = around({1, 1, around.cols - 2, around.rows - 2});
  // In 32nds of a pixel, where the two cannot round a position differently.
  cv::Matx23f map;
  for (int i = 0; i < 6; ++i) map.val[i] = static_cast<float>(random.uniform(-24, 25) * (i % 3 == 2 ? 29 : 1)) / 32;
  const cv::Size size(random.uniform(1, 120), random.uniform(1, 30));

  std::vector<cv::Mat> planes = {cv::Mat(size, CV_32F), cv::Mat(size, CV_32F), cv::Mat(size, CV_32F)};
  warp_to_planes(bgr, map, size, {planes[0].ptr<float>(), planes[1].ptr<float>(), planes[2].ptr<float>()});
  cv::Mat fast, plain;
  cv::merge(planes, fast);
  cv::warpAffine(bgr, plain, map, size, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  plain.convertTo(plain, CV_32F);
  RC_ASSERT(cv::norm(fast, plain, cv::NORM_INF) == 0);
}

}  // namespace
}  // namespace redseal
