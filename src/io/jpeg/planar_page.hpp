#pragma once

#include <opencv2/core.hpp>

#include "io/raster/stored_page.hpp"

namespace redseal::io {

/// A JPEG's YCbCr samples before upsampling.
struct Planes {
  cv::Mat luma;
  cv::Mat blue;
  cv::Mat red;
  cv::Size subsampling;  ///< Luma samples for each chroma sample: 1 or 2 each way.
};

class PlanarPage final : public StoredPage {
 public:
  PlanarPage(Planes planes, Tags tags, std::optional<Dpi> dpi)
      : StoredPage(planes.luma.size(), std::move(tags), dpi), planes_(std::move(planes)) {}

 private:
  cv::Mat read_stored(cv::Rect area, int reduction) const override;

  Planes planes_;
};

}  // namespace redseal::io
