#pragma once

#include <opencv2/core.hpp>

#include "io/jpeg/planes.hpp"
#include "io/raster/stored_page.hpp"

namespace redseal::io {

class PlanarPage final : public StoredPage {
 public:
  /// `jpeg` has planes. `dpi` stands in for its own.
  PlanarPage(JpegDecoder& jpeg, std::optional<Dpi> dpi);

 private:
  cv::Mat read_stored(cv::Rect area, int reduction) const override;

  int overview_reduction_;
  cv::Rect overview_area_;
  cv::Mat overview_;  ///< Made while decoding, when the samples are still in the cache.
  Planes planes_;
};

}  // namespace redseal::io
