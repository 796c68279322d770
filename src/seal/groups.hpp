#pragma once

#include <functional>
#include <opencv2/core.hpp>
#include <vector>

namespace redseal {

/// Marked pixels [begin, end) of row y.
struct Run {
  int y;
  int begin;
  int end;
};

/// Marks that lie close together.
struct Group {
  void add(Run run);

  std::vector<Run> runs;  ///< In reading order.
  cv::Rect box;
  int area = 0;
};

/// The runs in which `evidence` reaches `level`, in reading order.
std::vector<Run> find_runs(const cv::Mat& evidence, int level);
/// The same, looking only `within` the runs of a lower level.
std::vector<Run> find_runs(const cv::Mat& evidence, int level, const std::vector<Run>& within);

/// Joins `runs` across ever wider gaps, so a mark can be in several groups, one inside the other. `wanted` sees each
/// group's box and area first, since most are not worth gathering.
std::vector<Group> group_marks(const std::vector<Run>& runs, const std::function<bool(cv::Rect, int)>& wanted);

}  // namespace redseal
