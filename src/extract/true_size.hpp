#pragma once

#include <span>

#include "redseal/seal.hpp"

namespace redseal {

/// Whether a page of this many pixels could have `dpi`, given the longer sides in pixels of its seals. Cameras and
/// editors write a resolution that means nothing, and resizing a picture leaves the old one in place.
bool plausible_dpi(double dpi, cv::Size page, std::span<const double> seal_sides);

}  // namespace redseal
