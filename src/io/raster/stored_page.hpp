#pragma once

#include <memory>

#include "image/page.hpp"
#include "io/raster/raster.hpp"

namespace redseal::io {

/// A page that stays as its file stores it. Only what is read is turned upright and converted to sRGB.
class StoredPage : public Page {
 public:
  cv::Size size() const final { return size_; }
  std::optional<Dpi> dpi() const final { return dpi_; }
  cv::Mat read(cv::Rect area, int reduction) const final;

 protected:
  StoredPage(cv::Size stored_size, Tags tags, std::optional<Dpi> dpi);

  /// Where the whole cells of an upright area are stored.
  cv::Rect stored_area(cv::Rect area, int reduction) const;
  ByteView icc() const { return tags_.icc; }

 private:
  /// As BGR in sRGB, not yet upright. The sides of `area` are multiples of `reduction`.
  virtual cv::Mat read_stored(cv::Rect area, int reduction) const = 0;

  cv::Size size_;
  Tags tags_;
  std::optional<Dpi> dpi_;
};

/// `dpi` stands in for the raster's own.
std::unique_ptr<Page> raster_page(Raster raster, std::optional<Dpi> dpi = {});

}  // namespace redseal::io
