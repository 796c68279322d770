#include "image/runs.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/between.hpp"

namespace redseal {
namespace {

RC_GTEST_PROP(Runs, AreTheWholeStretchesThatReachTheLevel, (std::uint64_t seed)) {
  cv::Mat_<uchar> around(between(1, 5), 2 + *rc::gen::element(between(1, 200), 64, 128));
  cv::RNG(seed).fill(around, cv::RNG::UNIFORM, between(0, 255), 256);
  const cv::Mat_<uchar> marks = around.colRange(1, around.cols - 1);
  const int level = between(1, 255);

  std::vector<std::tuple<int, int, int>> plain, fast;
  for (int y = 0; y < marks.rows; ++y) {
    for (int x = 0; x < marks.cols; ++x) {
      const int begin = x;
      while (x < marks.cols && marks(y, x) >= level) ++x;
      if (x > begin) plain.emplace_back(y, begin, x);
    }
  }
  for (const redseal::Run& run : find_runs(marks, level)) fast.emplace_back(run.y, run.begin, run.end);
  RC_ASSERT(fast == plain);
}

}  // namespace
}  // namespace redseal
