#pragma once

#include <opencv2/core.hpp>

#include "studio/review.hpp"

namespace redseal::studio {

enum class Layer { original, ink, clean };

/// `area` of the page as BGR, reduced as Page::read() does. The user's strokes show on all but the cleaned page.
cv::Mat render_view(const Snapshot& snapshot, Layer layer, cv::Rect area, int reduction);

}  // namespace redseal::studio
