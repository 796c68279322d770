#pragma once

#include <opencv2/core.hpp>
#include <optional>
#include <string>

namespace redseal {

/// How a cut-out is drawn.
struct CutoutOptions {
  bool white_ground = false;
  std::optional<cv::Vec3b> flat_colour;  ///< Blue, green, red; in place of the ink's own colour.
  int padding = 0;                       ///< Pixels on each side.
  bool straighten = false;               ///< Upright, and round again if photographed at a slant.
  std::optional<double> seal_mm;         ///< The seal's true longer side, for pages without a DPI.
};

struct ExtractOptions {
  double min_score = 0.5;
  std::optional<double> dpi;  ///< Overrides what the file says.
  bool unwrap = false;
  CutoutOptions cutout;
};

struct ReadOptions {
  double max_megapixels = 300;  ///< A larger page is refused before it is decoded.
  std::string password;         ///< For encrypted PDFs.
};

}  // namespace redseal
