#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace redseal {

/// Marked pixels [begin, end) of row y.
struct Run {
  int y;
  int begin;
  int end;
};

/// The runs in which `evidence` reaches `level`, which is at least 1, in reading order.
std::vector<Run> find_runs(const cv::Mat& evidence, int level);

}  // namespace redseal
