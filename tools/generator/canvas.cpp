#include "generator/canvas.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace redseal::generator {
namespace {

Point normal(Point from, Point to) {
  const Point along = to - from;
  return Point(-along.y, along.x) / (cv::norm(along) + 1e-12);
}

}  // namespace

double Type::width(std::u32string_view text) const {
  double total = -spacing * size * stretch;
  for (const char32_t character : text) total += advance(character);
  return total;
}

Canvas Canvas::with(const Paint& paint) const {
  Canvas copy = *this;
  copy.paint_ = paint;
  return copy;
}

Canvas Canvas::moved(Point origin, double angle, cv::Size2d scale) const {
  const double c = std::cos(angle);
  const double s = std::sin(angle);
  Canvas copy = *this;
  copy.to_pixels_ = to_pixels_ * cv::Matx33d(c * scale.width, -s * scale.height, origin.x, s * scale.width,
                                             c * scale.height, origin.y, 0, 0, 1);
  return copy;
}

Canvas Canvas::unit(Area area) const {
  const double radius = std::min(area.width, area.height) / 2;
  return moved(middle(area), 0, {radius, radius});
}

cv::Rect Canvas::pixel_box(Area area) const {
  std::vector<cv::Point2f> corners;
  for (const Point& corner : rectangle(area)) corners.emplace_back(to_pixels(corner));
  return cv::boundingRect(corners);
}

void Canvas::stroke(const Curve& curve, double width) const {
  constexpr double kMitreLimit = 0.5;
  const std::size_t last = curve.size() - 1;
  if (last == 0) return;
  const bool closed = cv::norm(curve[0] - curve[last]) < 1e-9;
  Curve edges(2 * curve.size());
  for (std::size_t i = 0; i <= last; ++i) {
    const std::size_t arriving = i > 0 ? i - 1 : closed ? last - 1 : 0;
    const std::size_t leaving = i < last ? i : closed ? 0 : last - 1;
    const Point before = normal(curve[arriving], curve[arriving + 1]);
    const Point after = normal(curve[leaving], curve[leaving + 1]);
    const Point side = (before + after) * (width / 2 / std::max(1 + before.dot(after), kMitreLimit));
    edges[i] = curve[i] + side;
    edges[edges.size() - 1 - i] = curve[i] - side;
  }
  fill(edges);
}

void Canvas::paste(const cv::Mat& picture, Area area) const {
  const cv::Rect box = pixel_box(area) & cv::Rect({}, image_.size());
  if (box.empty()) return;
  const Canvas placed = moved(area.tl(), 0, {area.width / picture.cols, area.height / picture.rows});
  const cv::Matx33d to_box = cv::Matx33d(1, 0, -box.x, 0, 1, -box.y, 0, 0, 1) * placed.to_pixels_;
  cv::warpPerspective(picture, image_(box), to_box, box.size(), cv::INTER_LINEAR, cv::BORDER_TRANSPARENT);
}

void Canvas::text(std::u32string_view text, Point start, const Type& type) const {
  for (const char32_t character : text) {
    const Canvas em = moved(start, 0, {type.size * type.stretch, type.size});
    const std::vector<Curve>& contours = glyph(type.font, character).contours;
    if (!type.hollow) rasterise(contours, em.to_pixels_, paint_, image_);
    if (type.weight > 0) {
      for (const Curve& contour : contours) em.stroke(contour, type.weight);
    }
    start.x += type.advance(character);
  }
}

void Canvas::centred_text(std::u32string_view text, Point centre, const Type& type) const {
  this->text(text, centre - Point(type.width(text) / 2, 0), type);
}

void Canvas::fitted_text(std::u32string_view text, Area area, const Type& type) const {
  Type unit_type = type;
  unit_type.size = unit_type.stretch = 1;
  Area bounds;
  double x = 0;
  for (const char32_t character : text) {
    bounds |= glyph(type.font, character).bounds + Point(x, 0);
    x += unit_type.advance(character);
  }
  if (bounds.empty()) return;
  moved(area.tl(), 0, {area.width / bounds.width, area.height / bounds.height}).text(text, -bounds.tl(), unit_type);
}

void Canvas::ring_text(std::u32string_view text, cv::Size2d radii, double sweep, Type type) const {
  constexpr int kSteps = 360;
  const Curve arc = trace(kSteps, [&](double t) {
    const Point unit = polar(1, (t - 0.5) * sweep + (sweep < 0 ? CV_PI : 0));
    return Point(unit.x * radii.width, unit.y * radii.height);
  });
  std::vector<double> lengths(kSteps);
  double length = 0;
  for (int i = 0; i < kSteps; ++i) lengths[i] = length += cv::norm(arc[i + 1] - arc[i]);

  const double spread = length / type.width(text);
  const double inner_edge = 1 - 0.35 * type.size / radii.height;
  Type narrowed = type;
  narrowed.stretch *= std::min(1.0, spread * inner_edge);
  double done = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const double share = type.advance(text[i]) * spread;
    const auto step = std::lower_bound(lengths.begin(), lengths.end() - 1, done + share / 2) - lengths.begin();
    const Point along = arc[step + 1] - arc[step];
    moved(arc[step], std::atan2(along.y, along.x)).centred_text(text.substr(i, 1), {}, narrowed);
    done += share;
  }
}

}  // namespace redseal::generator
