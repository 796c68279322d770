#include "training/annotations/regions.hpp"

#include <fmt/core.h>

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "redseal/error.hpp"

namespace redseal::training {
namespace {

constexpr double kFarthestCoordinate = 1e6;  // Past any page, and safe from overflow when drawn.

cv::Point to_pixel(cv::Point2d point) {
  if (!(std::abs(point.x) < kFarthestCoordinate && std::abs(point.y) < kFarthestCoordinate))
    throw Error(fmt::format("the point ({}, {}) is not on any page", point.x, point.y));
  return point;
}

std::vector<cv::Point> to_pixels(const Points& points) {
  if (points.empty()) throw Error("a shape has no points");
  std::vector<cv::Point> pixels(points.size());
  std::ranges::transform(points, pixels.begin(), to_pixel);
  return pixels;
}

cv::Rect clipped(cv::Rect box, cv::Size page) {
  if (box.empty()) return {};
  const cv::Rect visible = box & cv::Rect({}, page);
  if (visible.empty())
    throw Error(
        fmt::format("the shape at ({}, {}) lies outside the {} x {} image", box.x, box.y, page.width, page.height));
  return visible;
}

Region blank_region(cv::Rect box) { return {box, cv::Mat::zeros(box.size(), CV_8UC1), {}}; }

}  // namespace

Region box_region(const Points& corners, cv::Size page) {
  // Coordinates name the edges between pixels, where boundingRect takes them for pixels.
  return {clipped(cv::boundingRect(to_pixels(corners)) - cv::Size(1, 1), page), {}, {}};
}

Region polygon_region(const Points& corners, cv::Size page) {
  Region region = blank_region(box_region(corners, page).box);
  if (!region.box.empty()) cv::fillPoly(region.inside, to_pixels(corners), 255, cv::LINE_8, 0, -region.box.tl());
  return region;
}

Region circle_region(cv::Point2d centre, double radius, cv::Size page) {
  const cv::Point2d reach(radius, radius);
  Region region = blank_region(box_region({centre - reach, centre + reach}, page).box);
  if (!region.box.empty())
    cv::circle(region.inside, to_pixel(centre) - region.box.tl(), cvRound(radius), 255, cv::FILLED);
  return region;
}

Region stroke_region(const Points& points, cv::Size page) {
  std::vector<cv::Point> pixels = to_pixels(points);
  Region region = blank_region(clipped(cv::boundingRect(pixels), page));
  for (cv::Point& pixel : pixels) pixel -= region.box.tl();
  pixels.push_back(pixels.back());  // Makes a line of a lone point.
  cv::polylines(region.inside, pixels, false, 255);
  return region;
}

Region bitmap_region(const cv::Mat& bitmap, cv::Point2d origin, cv::Size page) {
  const cv::Point corner = to_pixel(origin);
  const cv::Rect box = clipped(cv::boundingRect(bitmap) + corner, page);
  return box.empty() ? Region{} : Region{box, bitmap(box - corner) != 0, {}};
}

Region unite(std::span<const Region> parts) {
  if (parts.size() == 1) return parts.front();
  cv::Rect box;
  for (const Region& part : parts) box |= part.box;
  Region whole = blank_region(box);
  for (const Region& part : parts) {
    if (!part.box.empty()) paint(whole.inside, {part.box - box.tl(), part.inside, {}}, 255);
  }
  return whole;
}

Region convex(Region region) {
  if (region.inside.empty()) return region;
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(region.inside, contours, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  std::vector<cv::Point> points;
  for (const auto& contour : contours) points.insert(points.end(), contour.begin(), contour.end());
  if (points.empty()) return region;
  std::vector<cv::Point> hull;
  cv::convexHull(points, hull);
  region.inside = region.inside.clone();
  cv::fillConvexPoly(region.inside, hull, 255);
  return region;
}

Region rescaled(Region region, cv::Size from, cv::Size to) {
  if (from == to || region.box.empty()) return region;
  const auto scaled = [&](cv::Point2d point) {
    return cv::Point2d(point.x * to.width / from.width, point.y * to.height / from.height);
  };
  region.box = box_region({scaled(region.box.tl()), scaled(region.box.br())}, to).box;
  if (!region.inside.empty() && !region.box.empty())
    cv::resize(region.inside, region.inside, region.box.size(), 0, 0, cv::INTER_NEAREST);
  return region;
}

void paint(cv::Mat& picture, const Region& region, int value) { picture(region.box).setTo(value, region.inside); }

}  // namespace redseal::training
