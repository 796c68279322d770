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

/// Marks that lie close together.
struct Group {
  explicit Group(std::vector<Run> members);

  std::vector<Run> runs;  ///< In reading order.
  cv::Rect box;
  int area = 0;
};

/// The marks of `evidence` from `level` up, joined across ever wider gaps. A mark can be in several groups, one inside
/// the other. Groups whose shorter side is under `shortest_side` are left out.
std::vector<Group> group_marks(const cv::Mat& evidence, int level, int shortest_side);

/// The bodies of `group` without what is thin beside them: a rule, a line of print or a pen stroke that touches a seal.
std::vector<Group> trim_limbs(const Group& group, int shortest_side);

}  // namespace redseal
