#include "io/raster/stored_page.hpp"

#include "image/reduce.hpp"

namespace redseal::io {
namespace {

class RasterPage final : public StoredPage {
 public:
  RasterPage(Raster raster, std::optional<Dpi> dpi)
      : StoredPage(raster.samples.size(), raster.tags, dpi), raster_(std::move(raster)) {
    raster_.indices.release();
  }

 private:
  cv::Mat read_stored(cv::Rect area, int reduction) const override {
    // In bands, so that flattening makes no second copy of the page.
    constexpr int kBandRows = 8;
    cv::Mat result(area.size() / reduction, CV_8UC(channels(raster_.space)));
    for (int y = 0; y < result.rows; y += kBandRows) {
      const int rows = std::min(kBandRows, result.rows - y);
      const cv::Rect band(area.x, area.y + y * reduction, area.width, rows * reduction);
      box_reduce(flatten(raster_, band), {reduction, reduction}).copyTo(result.rowRange(y, y + rows));
    }
    return to_bgr(result, icc());
  }

  Raster raster_;
};

}  // namespace

StoredPage::StoredPage(cv::Size stored_size, Tags tags, std::optional<Dpi> dpi)
    : size_(turned(stored_size, tags.orientation)), tags_(std::move(tags)), dpi_(dpi ? dpi : page_dpi(tags_)) {}

cv::Rect StoredPage::stored_area(cv::Rect area, int reduction) const {
  area.width -= area.width % reduction;
  area.height -= area.height % reduction;
  return to_stored(area, size_, tags_.orientation);
}

cv::Mat StoredPage::read(cv::Rect area, int reduction) const {
  if (std::min(area.width, area.height) < reduction) return {};
  const cv::Rect stored = stored_area(area, reduction);
  CV_Assert((stored & cv::Rect({}, turned(size_, tags_.orientation))) == stored);
  return to_upright(read_stored(stored, reduction), tags_.orientation);
}

std::unique_ptr<Page> raster_page(Raster raster, std::optional<Dpi> dpi) {
  // Without a profile, near-black has any amount of coloured ink, and its mean with white would be tinted.
  if (raster.tags.icc.empty()) raster = without_cmyk(std::move(raster));
  return std::make_unique<RasterPage>(std::move(raster), dpi);
}

}  // namespace redseal::io
