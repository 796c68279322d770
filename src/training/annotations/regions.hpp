#pragma once

#include <span>
#include <vector>

#include "training/example.hpp"

namespace redseal::training {

using Points = std::vector<cv::Point2d>;

// Each clips its shape to the page. A shape without area, such as a stray click, gives an empty box. One that lies
// off the page is an Error.

Region box_region(const Points& corners, cv::Size page);
Region polygon_region(const Points& corners, cv::Size page);
Region circle_region(cv::Point2d centre, double radius, cv::Size page);
/// A thin line through `points`.
Region stroke_region(const Points& points, cv::Size page);
/// The nonzero pixels of `bitmap`, whose corner lies at `origin`.
Region bitmap_region(const cv::Mat& bitmap, cv::Point2d origin, cv::Size page);

Region unite(std::span<const Region> parts);
/// With its gaps and dents filled, so that traced strokes surround their seal as a polygon would.
Region convex(Region region);
/// The same region on a page of another size.
Region rescaled(Region region, cv::Size from, cv::Size to);

/// Sets the region's pixels in a picture of the whole page.
void paint(cv::Mat& picture, const Region& region, int value);

}  // namespace redseal::training
