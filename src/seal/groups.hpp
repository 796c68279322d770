#pragma once

#include <functional>
#include <vector>

#include "seal/group.hpp"

namespace redseal {

/// Joins `runs` across ever wider gaps, so a mark can be in several groups, one inside the other. `wanted` sees each
/// group's box and area first, since most are not worth gathering.
std::vector<Group> group_marks(const std::vector<Run>& runs, const std::function<bool(cv::Rect, int)>& wanted);

}  // namespace redseal
