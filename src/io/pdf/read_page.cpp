#include "io/pdf/read_page.hpp"

#include <mutex>
#include <opencv2/imgproc.hpp>

#include "image/reduce.hpp"
#include "io/pdf/image_format.hpp"
#include "io/pdf/renderer.hpp"
#include "io/pdf/snapshot.hpp"
#include "io/raster/pooled_mat.hpp"
#include "io/raster/stored_page.hpp"

namespace redseal::io::pdf {
namespace {

// Each band runs through all of the page's contents and decodes all of its images, so a page of large
// images is one band.
constexpr int kBands = 8;

/// Draws a band when a region first touches it. With several bands, the overview is drawn small instead.
class RenderedPage final : public Page {
 public:
  RenderedPage(std::string pdf, cv::Size size, Dpi dpi, int bands)
      : renderer_(std::move(pdf), size), size_(size), dpi_(dpi), bands_(bands) {
    if (bands == 1) bands_[0] = renderer_.draw({{}, size});
  }

  cv::Size size() const override { return size_; }
  std::optional<Dpi> dpi() const override { return dpi_; }

  cv::Mat read(cv::Rect area, int reduction) const override {
    if (std::min(area.width, area.height) < reduction) return {};
    if (bands_.size() == 1) return without_alpha(box_reduce(bands_[0](area), {reduction, reduction}));
    if (area == bounds()) return without_alpha(renderer_.draw(area, reduction));
    cv::Mat pixels(area.size(), CV_8UC4);
    const int rows = size_.height / static_cast<int>(bands_.size()) + 1;
    const std::scoped_lock lock(mutex_);
    for (int index = area.y / rows; index * rows < area.br().y; ++index) {
      const cv::Rect band = cv::Rect(0, index * rows, size_.width, rows) & bounds();
      if (bands_[index].empty()) bands_[index] = renderer_.draw(band);
      bands_[index]((band & area) - band.tl()).copyTo(pixels((band & area) - area.tl()));
    }
    return without_alpha(box_reduce(pixels, {reduction, reduction}));
  }

 private:
  Renderer renderer_;
  cv::Size size_;
  Dpi dpi_;
  mutable std::mutex mutex_;
  mutable std::vector<cv::Mat> bands_;
};

/// Poppler would draw the missing part of an image grey, and say nothing.
void check_whole(const Object& image, const ReadOptions& options) {
  if (coding_of(image) == Coding::jpeg) open_jpeg(as_bytes(jpeg_of(image)), options);
  if (coding_of(image) == Coding::samples) read_samples(image, nullptr);
}

std::unique_ptr<Page> read_scan(const PlainScan& scan, Dpi dpi, const ReadOptions& options) {
  if (std::optional<JpegOverrides> overrides = as_plain_jpeg(scan.image, scan.orientation)) {
    overrides->dpi = dpi;
    std::unique_ptr<Page> page = open_jpeg(as_bytes(jpeg_of(scan.image)), options, *overrides);
    if (page->size() == turned(image_size(scan.image), scan.orientation)) return page;
    fail_damaged(Format::pdf, "an image is not of the size that the PDF states");
  }
  if (!has_plain_samples(scan.image)) check_whole(scan.image, options);
  return raster_page(read_raster(scan.image, scan.orientation), dpi);
}

std::unique_ptr<Page> render(const Drawing& drawing, const Layout& layout, Dpi dpi, const ReadOptions& options) {
  double image_pixels = 0;
  ObjectSet checked;
  for (const Mark& mark : drawing.marks) {
    if (mark.kind != Kind::image) continue;
    image_pixels += cv::Size2d(mark.pixels).area();
    for (const Object& layer : layers_of(mark.object)) {
      if (checked.insert(layer.getObjGen()).second) check_whole(layer, options);
    }
  }
  const int bands = image_pixels * kBands < cv::Size2d(layout.size).area() ? kBands : 1;
  return std::make_unique<RenderedPage>(snapshot(drawing, Edits(drawing), layout), layout.size, dpi, bands);
}

}  // namespace

std::unique_ptr<Page> read_page(const Drawing& drawing, const ReadOptions& options) {
  const Layout layout = lay_out(drawing, options);
  const Dpi dpi{layout.dpi, DpiSource::pdf};
  return layout.scan ? read_scan(*layout.scan, dpi, options) : render(drawing, layout, dpi, options);
}

std::optional<JpegOverrides> as_plain_jpeg(const Object& image, Orientation orientation) {
  if (coding_of(image) != Coding::jpeg) return {};
  std::optional<PlainColours> colours = plain_colours(image);
  if (!colours) return {};
  return JpegOverrides{orientation, std::move(colours->icc), {}};
}

bool has_plain_samples(const Object& image) { return coding_of(image) == Coding::samples && plain_colours(image); }

Raster read_raster(const Object& image, Orientation orientation) {
  const cv::Size size = image_size(image);
  const bool grey = name_of(get(image, "/ColorSpace")) == "/DeviceGray";
  const PlainColours colours =
      has_plain_samples(image) ? *plain_colours(image) : PlainColours{grey ? Space::grey : Space::rgb, {}};
  Raster raster;
  raster.space = colours.space;
  raster.tags.orientation = orientation;
  raster.tags.icc = colours.icc;
  raster.samples = pooled_mat(size, CV_8UC(channels(raster.space)));
  if (has_plain_samples(image)) {
    read_samples(image, raster.samples.data);
  } else {
    cv::cvtColor(Renderer(snapshot(image, size), size).draw({{}, size}), raster.samples,
                 grey ? cv::COLOR_BGRA2GRAY : cv::COLOR_BGRA2RGB);
  }
  return raster;
}

}  // namespace redseal::io::pdf
