#pragma once

#include <opencv2/core.hpp>

#include "redseal/seal.hpp"
#include "training/example.hpp"

namespace redseal::training {

/// The part of the page around its seals, paled and reduced, with what `found` got right and wrong drawn on it. BGR.
cv::Mat error_overlay(const LabelledPage& labelled, const PageResult& found);

}  // namespace redseal::training
