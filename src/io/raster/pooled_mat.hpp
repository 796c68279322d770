#pragma once

#include <opencv2/core.hpp>

namespace redseal::io {

/// An uninitialised, continuous matrix for a whole page. Faulting in fresh memory costs as much as decoding a JPEG,
/// so its memory goes on to the next page.
cv::Mat pooled_mat(cv::Size size, int type);

}  // namespace redseal::io
