#pragma once

#include <opencv2/core.hpp>
#include <optional>
#include <vector>

#include "seal/group.hpp"
#include "seal/rings.hpp"

namespace redseal {

/// The corners of the group's convex hull, in order. Its runs are sorted already, which OpenCV cannot be told.
std::vector<cv::Point> convex_hull(const Group& group);

/// The smallest rectangle around a convex hull.
cv::RotatedRect frame_of(const std::vector<cv::Point>& hull);

/// The circle or ellipse that the hull's curved part follows, as when a seal is cut or has a side missing.
std::optional<Ring> arc_of(const std::vector<cv::Point>& hull);

}  // namespace redseal
