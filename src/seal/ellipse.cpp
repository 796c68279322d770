#include "seal/ellipse.hpp"

#include <cmath>

namespace redseal {
namespace {

float length(cv::Point2f vector) { return std::sqrt(vector.dot(vector)); }

/// From a·x² + b·xy + c·y² + d·x + e·y + f = 0, in coordinates relative to `origin`.
std::optional<Ellipse> from_conic(cv::Vec6d conic, cv::Point2f origin) {
  if (conic[0] < 0) conic = -conic;
  const auto& [a, b, c, d, e, f] = conic.val;
  const double determinant = 4 * a * c - b * b;
  if (!(determinant > 0)) return {};
  const cv::Point2d centre((b * e - 2 * c * d) / determinant, (b * d - 2 * a * e) / determinant);
  const double depth = -(f + (d * centre.x + e * centre.y) / 2);
  const double spread = std::sqrt((a - c) * (a - c) + b * b);
  if (!(depth > 0 && a + c > spread)) return {};
  const cv::Point2d axis = a > c ? cv::Point2d(-b, a - c + spread) : cv::Point2d(c - a + spread, -b);
  const double axis_length = std::sqrt(axis.dot(axis));
  return Ellipse{origin + cv::Point2f(centre), axis_length > 0 ? cv::Point2f(axis / axis_length) : cv::Point2f(1, 0),
                 static_cast<float>(std::sqrt(2 * depth / (a + c - spread))),
                 static_cast<float>(std::sqrt(2 * depth / (a + c + spread)))};
}

/// The coefficients k that bring k·terms(point) nearest to 1.
template <int Count, class Terms>
cv::Vec<double, Count> solve_for_one(std::span<const cv::Point2f> points, cv::Point2f origin, Terms terms) {
  cv::Matx<double, Count, Count> products;
  cv::Vec<double, Count> sums;
  for (const cv::Point2f& point : points) {
    const cv::Vec<double, Count> row = terms(point.x - origin.x, point.y - origin.y);
    for (int i = 0; i < Count; ++i) {
      for (int j = 0; j <= i; ++j) products(i, j) += row[i] * row[j];
      sums[i] += row[i];
    }
  }

  for (int i = 0; i < Count; ++i) {
    for (int j = 0; j < i; ++j) products(j, i) = products(i, j);
  }
  return products.solve(sums, cv::DECOMP_CHOLESKY);
}

}  // namespace

EdgePoint Ellipse::edge(cv::Point2f unit) const {
  const cv::Point2f side(-axis.y, axis.x);
  const cv::Point2f normal = axis * (unit.x * short_radius) + side * (unit.y * long_radius);
  return {centre + axis * (unit.x * long_radius) + side * (unit.y * short_radius), normal / length(normal)};
}

cv::RotatedRect Ellipse::rotated_rect() const {
  return {centre, {2 * long_radius, 2 * short_radius}, static_cast<float>(std::atan2(axis.y, axis.x) * 180 / CV_PI)};
}

cv::Rect2f Ellipse::bounds() const {
  const cv::Point2f half(length({long_radius * axis.x, short_radius * axis.y}),
                         length({long_radius * axis.y, short_radius * axis.x}));
  return {centre - half, centre + half};
}

Ellipse Ellipse::inside(const cv::RotatedRect& frame) {
  const auto [shorter, longer] = std::minmax(frame.size.width, frame.size.height);
  const double angle = (frame.angle + (frame.size.width < frame.size.height ? 90 : 0)) * CV_PI / 180;
  return {frame.center, cv::Point2d(std::cos(angle), std::sin(angle)), longer / 2, shorter / 2};
}

std::optional<Ellipse> fit_circle(std::span<const cv::Point2f> points, cv::Point2f inside) {
  const auto k = solve_for_one<3>(points, inside, [](double x, double y) { return cv::Vec3d(x * x + y * y, x, y); });
  return from_conic({k[0], 0, k[0], k[1], k[2], -1}, inside);
}

std::optional<Ellipse> fit_ellipse(std::span<const cv::Point2f> points, cv::Point2f inside) {
  const auto k = solve_for_one<5>(points, inside,
                                  [](double x, double y) { return cv::Vec<double, 5>(x * x, x * y, y * y, x, y); });
  return from_conic({k[0], k[1], k[2], k[3], k[4], -1}, inside);
}

Ellipse ellipse_of(const cv::Moments& moments) {
  const cv::Point2f centre(static_cast<float>(moments.m10 / moments.m00),
                           static_cast<float>(moments.m01 / moments.m00));
  const double determinant = moments.mu20 * moments.mu02 - moments.mu11 * moments.mu11;
  return from_conic({moments.mu02, -2 * moments.mu11, moments.mu20, 0, 0, -4 * determinant / moments.m00}, centre)
      .value_or(Ellipse{centre, {1, 0}, 1, 1});
}

}  // namespace redseal
