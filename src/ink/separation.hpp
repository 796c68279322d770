#pragma once

#include <functional>
#include <opencv2/core.hpp>

#include "ink/paper_rows.hpp"
#include "ink/plane.hpp"
#include "ink/seal_ink.hpp"

namespace redseal {

/// Part of a seal's region, taken apart into ink and print. Ink filters what lies below it:
/// pixel = paper × page × (1 − amount × (1 − ink)). An amount of 1 is the seal's strong ink.
struct Separation {
  cv::Rect area;  ///< What the planes cover, in the region.
  cv::Rect core;  ///< The part of `area` that its edges do not disturb.

  /// The position in the planes of a pixel of the region.
  int index(int x, int y) const { return (y - area.y) * area.width + x - area.x; }

  const PaperRows* paper = nullptr;  ///< Of the region.
  Plane dark;
  Plane colour;        ///< Along the ink's, as the amount that would cause it. Print has none.
  Plane other_colour;  ///< At right angles to it.
  Plane near_colour;
  Plane wide_colour;
  Plane near_print;  ///< From 0 to 1: how close colourless darkness is.
  Plane share;       ///< Of the darkness that could be ink, the share that colour confirms.
  Plane page;        ///< 1 on bare paper, 0 on black print.
  Plane by_colour;   ///< The amount from colour alone: blurred, but not misled by print.
  Plane amount;
  Plane smooth_amount;
  Plane carried;  ///< Under print, the amount that strokes on either side suggest.
};

/// How far a pixel counts as printed on, from 0 to 1.
inline float printed(float page) { return ramp(1 - page, 0.1F, 0.5F); }

/// The part of `area` within `bounds`, a little wider if there is room. Rows that fill whole vectors take a third less
/// time.
cv::Rect widened_to_whole_vectors(cv::Rect area, cv::Rect bounds);

/// Separates `bgr` tile by tile, so that the work stays in the cache whatever the seal's size. The cores of the
/// tiles cover it once.
void separate(const cv::Mat& bgr, const SealInk& ink, const std::function<void(const Separation&)>& visit);

}  // namespace redseal
