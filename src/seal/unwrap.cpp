#include "seal/unwrap.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "ink/lift.hpp"
#include "seal/ellipse.hpp"

namespace redseal {
namespace {

/// As shares of the shorter radius: how deep the strip is searched, and the depth of the middle of usual ring text.
constexpr float kDeepest = 0.62F;
constexpr float kTextDepth = 0.27F;
/// OCR wants characters of some 30 pixels, and OpenCV's remapping ends at 32767.
constexpr float kLeastRadius = 110;
constexpr float kMostRadius = 1200;

/// Points on the rim, clockwise from the bottom, `step` apart at the depth of the text.
std::vector<EdgePoint> walk_rim(const Upright& seal, float step) {
  const Ellipse rim{seal.centre, {1, 0}, seal.radii.width, seal.radii.height};
  const float depth = kTextDepth * std::min(seal.radii.width, seal.radii.height);
  const auto at = [&](double angle) { return rim.edge(cv::Point2d(-std::sin(angle), std::cos(angle))); };
  const auto text = [&](const EdgePoint& edge) { return edge.at - edge.normal * depth; };
  constexpr double kNudge = 0.01;
  std::vector<EdgePoint> points;
  for (double angle = 0; angle < 2 * CV_PI;) {
    points.push_back(at(angle));
    const double pace = cv::norm(text(at(angle + kNudge)) - text(points.back())) / kNudge;
    angle += step / std::max<double>(pace, depth);
  }
  return points;
}

/// The rim along the top, and the way to the centre downward.
cv::Mat unroll(const Upright& seal) {
  const float radius = std::min(seal.radii.width, seal.radii.height);
  const float longest = std::max(seal.radii.width, seal.radii.height);
  const float step = std::max(std::min(radius / kLeastRadius, 1.0F), longest / kMostRadius);
  const std::vector<EdgePoint> rim = walk_rim(seal, step);
  cv::Mat_<cv::Point2f> map(std::max(cvRound(kDeepest * radius / step), 16), static_cast<int>(rim.size()));
  for (int y = 0; y < map.rows; ++y) {
    for (int x = 0; x < map.cols; ++x) map(y, x) = rim[x].at - rim[x].normal * (static_cast<float>(y) * step);
  }
  cv::Mat strip;
  cv::remap(seal.amount, strip, map, cv::noArray(), cv::INTER_CUBIC);
  return strip;
}

std::vector<float> means(const cv::Mat& strip, int dimension) {
  cv::Mat result;
  cv::reduce(strip, result, dimension, cv::REDUCE_AVG, CV_32F);
  return {result.begin<float>(), result.end<float>()};
}

/// Between the gutter inside the rim and the next clear or ruled row.
cv::Range text_rows(const cv::Mat& strip) {
  const std::vector<float> ink = means(strip.colRange(strip.cols / 4, strip.cols * 3 / 4 + 1), 1);
  const auto row = [&](float depth) {
    return ink.begin() + cvRound(depth / kDeepest * static_cast<float>(strip.rows));
  };
  const auto top = std::min_element(row(0.04F), row(0.2F));
  const auto shortest = top + (row(0.14F) - row(0));
  const float text = std::accumulate(top, shortest, 0.0F) / static_cast<float>(shortest - top);
  auto bottom = std::find_if(shortest, ink.end() - 1, [&](float mean) { return mean < 0.3F * text; });
  if (bottom == ink.end() - 1) bottom = std::min_element(shortest, ink.end());
  while (bottom + 1 != ink.end() && bottom[1] < 0.8F * *bottom) ++bottom;
  return {static_cast<int>(top - ink.begin()), static_cast<int>(bottom - ink.begin()) + 1};
}

/// The column just before the first character. Ring text fills the band's height; a serial number in the gap reaches
/// only its outer half, and an emblem only its inner half.
int first_column(const cv::Mat& text) {
  const std::vector<float> outer = means(text.rowRange(0, text.rows / 2), 0);
  const std::vector<float> inner = means(text.rowRange(text.rows / 2, text.rows), 0);
  const std::vector<float> whole = means(text, 0);
  const int count = text.cols;
  const auto blank = static_cast<float>(0.2 * cv::mean(text)[0]);
  const auto column = [&](int x) { return (x + count) % count; };
  int end = 0;
  double best = 0;
  // The strip starts at the bottom of the seal. A star or a line of writing there has a gap on each side, and the text
  // starts after the left one. Farther up, a gap is more likely a space between words.
  for (int x = -count / 4, run = 0; x < count / 3; ++x) {
    run = std::min(inner[column(x)], outer[column(x)]) <= blank ? run + 1 : 0;
    const double merit = (x > 0 ? 3.0 : 1.0) * run / (1 + 25.0 * std::max(x - run, 0) / count);
    if (merit > best) std::tie(end, best) = std::pair(x, merit);
  }
  for (int back = 0; back < text.rows / 3 && whole[column(end)] > blank / 2 && end > -count / 4; ++back) --end;
  return column(end - 1);
}

}  // namespace

cv::Mat unwrap_ring(const Upright& seal) {
  const cv::Mat strip = unroll(seal);
  const cv::Mat text = strip.rowRange(text_rows(strip));
  cv::Mat twice;
  cv::hconcat(text, text, twice);
  const int start = first_column(text);
  cv::Mat result;
  twice.colRange(start, start + text.cols).convertTo(result, CV_8U, -255.0 / kStrongAmount / 0.85, 255);
  const int border = text.rows / 5 + 1;
  cv::copyMakeBorder(result, result, border, border, border, border, cv::BORDER_CONSTANT, 255);
  return result;
}

}  // namespace redseal
