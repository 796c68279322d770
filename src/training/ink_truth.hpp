#pragma once

#include <opencv2/core.hpp>
#include <optional>

#include "training/example.hpp"

namespace redseal::training {

/// The ink of one annotated seal.
struct InkTruth {
  /// PixelLabel for each pixel of page.read(region.box, reduction). kUnknown where the colours leave it open.
  cv::Mat pixels;
  cv::Vec3f ink;  ///< Relative to the paper: blue, green, red.
};

/// Works out which pixels of `region` are ink, with no model and no assumed colour. Labelled pixels keep their label.
/// `prior` is an ink colour to prefer where the region holds several. Empty when the region holds no coloured ink.
std::optional<InkTruth> ink_truth(const LabelledPage& labelled, const Region& region, int reduction = 1,
                                  const std::optional<cv::Vec3f>& prior = {});

}  // namespace redseal::training
