#pragma once

#include <opencv2/core.hpp>

#include "seal/upright.hpp"

namespace redseal {

/// The ring text of a round or oval seal as a straight strip, black on white in CV_8UC1, cut at the gap in the text.
cv::Mat unwrap_ring(const Upright& seal);

}  // namespace redseal
