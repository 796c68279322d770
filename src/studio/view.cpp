#include "studio/view.hpp"

#include <opencv2/imgproc.hpp>

#include "image/reduce.hpp"

namespace redseal::studio {
namespace {

// As --found, --seal and --not-seal in web/controls.css.
const cv::Scalar kFoundInk(237, 99, 29);
const cv::Scalar kInkStroke(80, 138, 11);
const cv::Scalar kNotInkStroke(6, 95, 180);
constexpr double kStrokeOpacity = 0.7;
/// Under the overlay the page is paler, but missed ink must still show.
constexpr double kPaleContrast = 0.55;

/// The part `area` of a page, to paint on in page coordinates.
struct Canvas {
  cv::Rect area;
  cv::Mat pixels;

  /// `mask` covers `place`.
  void tint(cv::Rect place, const cv::Mat& mask, const cv::Scalar& colour, double opacity) const {
    const cv::Rect both = place & area;
    if (both.empty()) return;
    const cv::Mat target = pixels(both - area.tl());
    cv::Mat tinted;
    cv::addWeighted(target, 1 - opacity, cv::Mat(both.size(), CV_8UC3, colour), opacity, 0, tinted);
    tinted.copyTo(target, mask(both - place.tl()));
  }

  void lay(const Patch& patch) const {
    const cv::Rect both = patch.area & area;
    const cv::Rect source = both - patch.area.tl();
    if (!both.empty()) patch.pixels(source).copyTo(pixels(both - area.tl()), patch.changed(source));
  }
};

cv::Mat ground(const Page& page, Layer layer, cv::Rect area, int reduction) {
  const double contrast = layer == Layer::ink ? kPaleContrast : 1;
  cv::Mat pixels;
  page.read(area, reduction).convertTo(pixels, CV_8U, contrast, 255 * (1 - contrast));
  return pixels;
}

cv::Mat paint(const Snapshot& snapshot, Layer layer, cv::Rect area) {
  const Canvas canvas{area, ground(*snapshot.page, layer, area, 1)};
  if (layer == Layer::clean) {
    for (const Patch& patch : snapshot.extraction->patches) canvas.lay(patch);
    return canvas.pixels;
  }
  if (layer == Layer::ink) {
    for (const Seal& seal : snapshot.extraction->result.seals) canvas.tint(seal.box, seal.mask, kFoundInk, 1);
  }
  if (const cv::Mat& scribbles = snapshot.corrections.scribbles; !scribbles.empty()) {
    canvas.tint(area, scribbles(area) == training::kInk, kInkStroke, kStrokeOpacity);
    canvas.tint(area, scribbles(area) == training::kNotInk, kNotInkStroke, kStrokeOpacity);
  }
  return canvas.pixels;
}

/// Only these need painting at full resolution.
std::vector<cv::Rect> painted_places(const Snapshot& snapshot, Layer layer) {
  std::vector<cv::Rect> places;
  if (layer == Layer::clean) {
    for (const Patch& patch : snapshot.extraction->patches) places.push_back(patch.area);
  } else if (!snapshot.corrections.scribbles.empty()) {
    places.push_back(cv::boundingRect(snapshot.corrections.scribbles));
  }
  if (layer == Layer::ink) {
    for (const Seal& seal : snapshot.extraction->result.seals) places.push_back(seal.box);
  }
  return places;
}

}  // namespace

cv::Mat render_view(const Snapshot& snapshot, Layer layer, cv::Rect area, int reduction) {
  cv::Mat view = ground(*snapshot.page, layer, area, reduction);
  for (const cv::Rect& place : painted_places(snapshot, layer)) {
    if ((place & area).empty()) continue;
    const cv::Rect inside = (place & area) - area.tl();
    const cv::Point first(inside.x / reduction, inside.y / reduction);
    const cv::Point last((inside.br().x - 1) / reduction, (inside.br().y - 1) / reduction);
    const cv::Rect cells = cv::Rect(first, last + cv::Point(1, 1)) & cv::Rect({}, view.size());
    if (cells.empty()) continue;
    const cv::Mat painted = paint(snapshot, layer, {area.tl() + first * reduction, cells.size() * reduction});
    box_reduce(painted, {reduction, reduction}).copyTo(view(cells));
  }
  return view;
}

}  // namespace redseal::studio
