#include "generator/shapes.hpp"

namespace redseal::generator {

Curve trace(int steps, const std::function<Point(double)>& path) {
  Curve curve(steps + 1);
  for (int i = 0; i <= steps; ++i) curve[i] = path(1.0 * i / steps);
  return curve;
}

Curve ellipse(Area area) {
  return trace(96, [&](double t) {
    const Point unit = polar(0.5, t * kTurn);
    return at(area, 0.5 + unit.x, 0.5 + unit.y);
  });
}

Curve rectangle(Area area, double corner_radius) {
  const Area core = inset(area, corner_radius);
  const Point corners[] = {at(core, 1, 0), at(core, 1, 1), at(core, 0, 1), at(core, 0, 0)};
  const int steps = corner_radius > 0 ? 6 : 0;
  Curve curve;
  for (int corner = 0; corner < 4; ++corner) {
    for (int i = 0; i <= steps; ++i) {
      curve.push_back(corners[corner] + polar(corner_radius, (corner + i / 6.0) * kTurn / 4));
    }
  }
  curve.push_back(curve.front());
  return curve;
}

Curve star(Point centre, double radius) {
  constexpr double kWaist = 0.382;
  return trace(10, [&](double t) { return centre + polar(cvRound(t * 10) % 2 ? kWaist * radius : radius, t * kTurn); });
}

Curve petals(double radius, int count, double depth) {
  return trace(count * 12, [&](double t) {
    return polar(radius * (1 - depth + depth * std::abs(std::cos(t * count * CV_PI))), t * kTurn);
  });
}

Curve rounded(const Curve& curve, double reach) {
  Curve result{curve.front()};
  for (std::size_t i = 1; i + 1 < curve.size(); ++i) {
    const auto toward = [&](Point other) {
      return curve[i] + (other - curve[i]) * std::min(0.49, reach / (cv::norm(other - curve[i]) + 1e-9));
    };
    const Point from = toward(curve[i - 1]);
    const Point to = toward(curve[i + 1]);
    for (const double t : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      result.push_back(from * ((1 - t) * (1 - t)) + curve[i] * (2 * t * (1 - t)) + to * (t * t));
    }
  }
  result.push_back(curve.back());
  return result;
}

}  // namespace redseal::generator
