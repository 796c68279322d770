#pragma once

#include <cstddef>
#include <opencv2/core.hpp>
#include <optional>
#include <vector>

#include "io/mask_image.hpp"

namespace redseal::training {

/// One value that a mask was painted with.
struct MaskValue {
  cv::Vec3b colour;
  std::optional<int> number;  ///< Its palette index or grey level.
  bool transparent = false;
  std::size_t count = 0;
};

struct MaskValues {
  std::vector<MaskValue> values;  ///< The commonest first.
  cv::Mat places;                 ///< CV_8UC1: for each pixel, its place in `values`.
};

/// The values that the author meant: JPEG noise and soft edges go to the nearest of them.
MaskValues mask_values(const io::MaskImage& image);

}  // namespace redseal::training
