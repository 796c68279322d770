#pragma once

#include <functional>
#include <opencv2/core.hpp>
#include <vector>

namespace redseal::generator {

using Point = cv::Point2d;
using Area = cv::Rect2d;
using Curve = std::vector<Point>;

inline constexpr double kTurn = 2 * CV_PI;
inline constexpr double kDegree = CV_PI / 180;

inline Point middle(Area area) { return (area.tl() + area.br()) / 2; }
inline Area centred(Point centre, double width, double height) {
  return {centre.x - width / 2, centre.y - height / 2, width, height};
}
inline Area inset(Area area, double margin) {
  return centred(middle(area), area.width - 2 * margin, area.height - 2 * margin);
}
/// The point or the part of `area` given in shares of its sides.
inline Point at(Area area, double x, double y) { return {area.x + x * area.width, area.y + y * area.height}; }
inline Area part(Area area, double x, double y, double width, double height) {
  return {at(area, x, y), cv::Size2d(width * area.width, height * area.height)};
}
inline Area cell(Area area, int column, int columns, int row, int rows) {
  return part(area, 1.0 * column / columns, 1.0 * row / rows, 1.0 / columns, 1.0 / rows);
}
/// Angles run clockwise from the top.
inline Point polar(double radius, double angle) { return {radius * std::sin(angle), -radius * std::cos(angle)}; }

/// `path` at `steps` + 1 even values from 0 to 1.
Curve trace(int steps, const std::function<Point(double)>& path);
Curve ellipse(Area area);
inline Curve circle(Point centre, double radius) { return ellipse(centred(centre, 2 * radius, 2 * radius)); }
Curve rectangle(Area area, double corner_radius = 0);
Curve star(Point centre, double radius);
/// A circle around the origin whose edge is `count` petals, each `depth` of the radius deep.
Curve petals(double radius, int count, double depth);
/// Cuts the corners of an open curve, by at most `reach`.
Curve rounded(const Curve& curve, double reach);

}  // namespace redseal::generator
