#include "io/pdf/layout.hpp"

#include <algorithm>

#include "io/document.hpp"
#include "io/pdf/image_format.hpp"

namespace redseal::io::pdf {
namespace {

constexpr double kPointsPerInch = 72;
constexpr double kMega = 1e6;

// Scanners round the page's size, so a plain scan may miss its edges by this share of a side.
constexpr double kEdgeTolerance = 0.005;
constexpr double kAspectTolerance = 0.02;  // More would make round seals oval.
constexpr double kSkewTolerance = 1e-4;

// A smaller image is a rule or a speck, and does not set the page's resolution.
constexpr double kLeastImageSide = 1.5;  // Points.
constexpr double kLeastImageArea = 70;   // Square points: 3 mm by 3 mm.

// The least resolution for what is not an image. It falls on large pages so as to stay near so many megapixels: a
// scan's page often measures one point for each pixel.
constexpr double kScanDpi = 200;
constexpr double kScanMegapixels = 4;
constexpr double kDrawingDpi = 300;
constexpr double kDrawingMegapixels = 36;
constexpr double kLeastDrawingDpi = 100;  // Below this, seals go unseen: refuse the page instead.
constexpr double kScannedShare = 0.5;     // A page is a scan if images cover this much of it.

cv::Rect2d visible_box(const Object& page) {
  cv::Rect2d media = rect_of(inherited(page, "/MediaBox"));
  if (media.empty()) media = {0, 0, 612, 792};  // As viewers do.
  const cv::Rect2d crop = media & rect_of(inherited(page, "/CropBox"));
  return crop.empty() ? media : crop;
}

int rotation_of(const Object& page) {
  const int degrees = cv::saturate_cast<int>(number_of(inherited(page, "/Rotate"))) % 360;
  return degrees % 90 == 0 ? (degrees + 360) % 360 : 0;
}

cv::Size2d upright_points(const Layout& layout) {
  return layout.rotation % 180 == 0 ? layout.box.size() : cv::Size2d(layout.box.height, layout.box.width);
}

bool fills(const cv::Rect2d& box, const cv::Rect2d& page) {
  const auto near = [&](cv::Point2d miss) {
    return std::abs(miss.x) <= kEdgeTolerance * page.width && std::abs(miss.y) <= kEdgeTolerance * page.height;
  };
  return near(box.tl() - page.tl()) && near(box.br() - page.br());
}

/// In pixels a point, along the image's rows and its columns.
cv::Point2d density(const Mark& image) {
  return {image.pixels.width / std::hypot(image.matrix.a, image.matrix.b),
          image.pixels.height / std::hypot(image.matrix.c, image.matrix.d)};
}

/// `matrix` takes the image's unit square, whose y runs up, to pixels, whose y runs down.
std::optional<Orientation> orientation_of(const QPDFMatrix& matrix) {
  using enum Orientation;
  const double straight = std::abs(matrix.a) + std::abs(matrix.d);
  const double crossed = std::abs(matrix.b) + std::abs(matrix.c);
  if (crossed < kSkewTolerance * straight) {
    return matrix.d < 0 ? (matrix.a > 0 ? upright : mirror) : (matrix.a > 0 ? flip : rotate_180);
  }
  if (straight < kSkewTolerance * crossed) {
    return matrix.c < 0 ? (matrix.b > 0 ? transpose : rotate_270) : (matrix.b > 0 ? rotate_90 : transverse);
  }
  return {};
}

/// Only the last thing painted matters: an opaque image hides what was drawn before it, as some OCR text is.
std::optional<Layout> as_plain_scan(const Drawing& drawing, Layout layout) {
  const auto last = std::find_if(drawing.marks.rbegin(), drawing.marks.rend(), std::mem_fn(&Mark::is_leaf));
  if (last == drawing.marks.rend()) return {};
  const Mark& top = *last;
  Object image = top.object;
  if (top.kind != Kind::image || !top.plain || !image.isStream() || is_masked(image) || top.pixels.empty()) return {};
  if (has(image.getOwningQPDF()->getRoot(), "/OCProperties")) return {};  // Its layer may be switched off.
  const cv::Rect2d placed = transformed(top.matrix, {0, 0, 1, 1});
  const cv::Point2d fineness = density(top);
  if (!fills(placed, layout.box) || !fills(top.bounds, layout.box)) return {};
  if (std::abs(fineness.x / fineness.y - 1) > kAspectTolerance) return {};

  layout.box = placed;
  layout.size = {1, 1};
  const std::optional<Orientation> orientation = orientation_of(layout.to_pixels() * top.matrix);
  if (!orientation) return {};
  layout.size = turned(top.pixels, *orientation);
  layout.dpi = kPointsPerInch * std::sqrt(fineness.x * fineness.y);
  layout.scan = {image, *orientation};
  return layout;
}

struct ImageSurvey {
  double finest_dpi = 0;
  double largest_dpi = 0;  ///< Of the image that covers most.
  double covered = 0;      ///< Square points.
};

ImageSurvey survey_images(const Drawing& drawing, const cv::Rect2d& page) {
  ImageSurvey survey;
  double largest = 0;
  for (const Mark& mark : drawing.marks) {
    const cv::Rect2d seen = mark.bounds & page;
    if (mark.kind != Kind::image) continue;
    survey.covered += seen.area();
    if (std::min(seen.width, seen.height) < kLeastImageSide || seen.area() < kLeastImageArea) continue;
    const double dpi = kPointsPerInch * std::max(density(mark).x, density(mark).y);
    survey.finest_dpi = std::max(survey.finest_dpi, dpi);
    if (seen.area() > largest) survey.largest_dpi = dpi;
    largest = std::max(largest, seen.area());
  }
  return survey;
}

Layout as_rendered(const Drawing& drawing, Layout layout, double unit, const ReadOptions& options) {
  const auto dpi_for = [&](double megapixels) {
    return kPointsPerInch * std::sqrt(megapixels * kMega / layout.box.area());
  };
  const ImageSurvey images = survey_images(drawing, layout.box);
  const bool scanned = images.covered >= kScannedShare * layout.box.area();
  const double floor = scanned ? std::min(kScanDpi * unit, dpi_for(kScanMegapixels))
                               : std::min(kDrawingDpi * unit, dpi_for(kDrawingMegapixels));
  const double needed = scanned ? images.largest_dpi : kLeastDrawingDpi * unit;
  const cv::Size2d inches = upright_points(layout) / kPointsPerInch;
  const auto pixels = [&](double dpi) {
    return cv::Size2d(std::max(1.0, std::round(inches.width * dpi)), std::max(1.0, std::round(inches.height * dpi)));
  };
  check_page_size(pixels(needed).width, pixels(needed).height, options);
  layout.dpi = std::max(needed, std::min(std::max(floor, images.finest_dpi), dpi_for(options.max_megapixels)));
  const cv::Size2d size = pixels(layout.dpi);
  // With a side under one pixel, the other could be any length.
  check_page_size(std::max(size.width, size.height), 1, options);
  layout.size = size;
  return layout;
}

}  // namespace

QPDFMatrix Layout::to_pixels() const {
  QPDFMatrix matrix(size.width, 0, 0, -size.height, size.width / 2.0, size.height / 2.0);
  matrix.rotatex90((360 - rotation) % 360);
  matrix.scale(1 / box.width, 1 / box.height);
  matrix.translate(-box.x - box.width / 2, -box.y - box.height / 2);
  return matrix;
}

Layout lay_out(const Drawing& drawing, const ReadOptions& options) {
  for (const Mark& mark : drawing.marks) {
    if (!mark.pixels.empty()) check_page_size(mark.pixels.width, mark.pixels.height, options);
  }
  const Layout page{visible_box(drawing.page), rotation_of(drawing.page), {}, 0, {}};
  const double stated_unit = number_of(get(drawing.page, "/UserUnit"), 1);
  const double unit = stated_unit > 0 ? stated_unit : 1;
  const std::optional<Layout> scan = as_plain_scan(drawing, page);
  Layout layout = scan ? *scan : as_rendered(drawing, page, unit, options);
  layout.dpi /= unit;
  return layout;
}

}  // namespace redseal::io::pdf
