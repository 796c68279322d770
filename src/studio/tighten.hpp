#pragma once

#include <opencv2/core.hpp>

#include "image/page.hpp"

namespace redseal::studio {

/// Shrinks a box drawn loosely around a seal to its ink, of whatever colour. Needs no model, since the model has just
/// missed this seal. Returns the box as drawn if no coloured ink fills much of it.
cv::Rect tighten(const Page& page, cv::Rect drawn);

}  // namespace redseal::studio
