#pragma once

#include <algorithm>

#include "extract/extract_page.hpp"
#include "generator/generator.hpp"
#include "image/boxes.hpp"

namespace redseal {

/// A flatbed's usual damage.
inline const generator::Capture kScanner{.blur = 0.5, .noise = 2, .jpeg_quality = 85};

inline Extraction extract_sheet(const generator::Sheet& sheet, const ExtractOptions& options = {},
                                const Model& model = Model::builtin()) {
  return extract_page(MatPage(sheet.image, Dpi{sheet.dpi}), model, options, {.patches = true});
}

/// The found seal that has the box of `truth`, or null.
inline const Seal* match(const PageResult& result, const generator::TrueSeal& truth) {
  const auto found =
      std::ranges::find_if(result.seals, [&](const Seal& seal) { return iou(seal.box, truth.box) >= 0.7; });
  return found == result.seals.end() ? nullptr : &*found;
}

/// Missed and false seals together.
inline int seal_errors(const generator::Sheet& sheet, const Model& model = Model::builtin()) {
  const PageResult result = extract_sheet(sheet, {}, model).result;
  const auto found =
      std::ranges::count_if(sheet.seals, [&](const auto& truth) { return match(result, truth) != nullptr; });
  const auto missed = std::ranges::count_if(
      sheet.seals, [&](const auto& truth) { return !truth.sliver && match(result, truth) == nullptr; });
  return static_cast<int>(missed + std::ssize(result.seals) - found);
}

inline double f1_of_masks(const cv::Mat& found, const cv::Mat& truth) {
  return 2.0 * cv::countNonZero(found & truth) / (cv::countNonZero(found) + cv::countNonZero(truth));
}

}  // namespace redseal
