#pragma once

#include <span>
#include <vector>

#include "seal/classifier.hpp"
#include "training/seal_sampling.hpp"

namespace redseal::training {

/// People often box only the seal that was missed. Takes each seal that `judge` is confident of, and that has no box,
/// out of its page's samples. Returns their boxes, page by page. A mark that is the same on three pages stays in: it
/// is printed on the form.
std::vector<std::vector<cv::Rect>> leave_out_unboxed(std::span<std::vector<SealSample>> pages,
                                                     const SealClassifier& judge);

}  // namespace redseal::training
