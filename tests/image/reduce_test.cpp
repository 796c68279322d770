#include "image/reduce.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "image/page.hpp"

namespace redseal {
namespace {

cv::Mat plain_reduce(const cv::Mat& image, cv::Size cell) {
  cv::Mat result(image.rows / cell.height, image.cols / cell.width, image.type());
  for (int y = 0; y < result.rows; ++y) {
    for (int x = 0; x < result.cols; ++x) {
      const cv::Scalar sum = cv::sum(image({cv::Point(x * cell.width, y * cell.height), cell}));
      for (int c = 0; c < image.channels(); ++c) result.ptr(y, x)[c] = cvFloor(sum[c] / cell.area() + 0.5);
    }
  }
  return result;
}

RC_GTEST_PROP(BoxReduce, GivesTheMeanOfEachCell, (std::uint64_t seed)) {
  cv::RNG random(seed);
  const cv::Size cell(random.uniform(1, 20), random.uniform(1, 20));
  cv::Mat image(random.uniform(21, 60), random.uniform(21, 150), CV_8UC(random.uniform(1, 5)));
  random.fill(image, cv::RNG::UNIFORM, random.uniform(0, 256), 256);
  const cv::Mat view = image({1, 1, image.cols - 1, image.rows - 1});
  // OpenCV, which takes the largest cells, rounds halves to even.
  RC_ASSERT(cv::norm(box_reduce(view, cell), plain_reduce(view, cell), cv::NORM_INF) <= (cell.area() > 256 ? 1 : 0));
}

RC_GTEST_PROP(MiddlesOfCells, AreSinglePixels, (std::uint64_t seed)) {
  cv::RNG random(seed);
  const int side = random.uniform(1, 9);
  cv::Mat3b image(random.uniform(9, 30), random.uniform(9, 60));
  random.fill(image, cv::RNG::UNIFORM, 0, 256);
  const cv::Mat3b middles = middles_of_cells(image, side);
  RC_ASSERT(middles.size() == image.size() / side);
  for (auto pixel = middles.begin(); pixel != middles.end(); ++pixel)
    RC_ASSERT(*pixel == image(pixel.pos() * side + cv::Point(side / 2, side / 2)));
}

TEST(MatPage, ReadsAnAreaAndDropsTheRemainder) {
  cv::Mat3b image(20, 30, cv::Vec3b(0, 0, 0));
  image({10, 4, 4, 2}) = cv::Vec3b(20, 100, 200);
  const cv::Mat3b reduced = MatPage(image).read({10, 4, 11, 7}, 4);
  ASSERT_EQ(reduced.size(), cv::Size(2, 1));
  EXPECT_EQ(reduced(0, 0), cv::Vec3b(10, 50, 100));
  EXPECT_EQ(reduced(0, 1), cv::Vec3b(0, 0, 0));
}

}  // namespace
}  // namespace redseal
