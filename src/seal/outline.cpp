#include "seal/outline.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

namespace redseal {
namespace {

constexpr int kPoints = 240;

/// Points along the outline, moved out by `margin`, in pixels of `region`.
std::vector<cv::Point> trace(const Detection& seal, cv::Rect region, int margin) {
  static const auto circle = [] {
    std::array<cv::Point2f, kPoints> units;
    for (int i = 0; i < kPoints; ++i)
      units[i] = cv::Point2d(std::cos(2 * CV_PI * i / kPoints), std::sin(2 * CV_PI * i / kPoints));
    return units;
  }();
  const auto angle = static_cast<float>(seal.outline.angle * CV_PI / 180);
  const cv::Point2f right = cv::Point2f(std::cos(angle), std::sin(angle)) * (seal.outline.size.width / 2 + margin);
  const cv::Point2f down = cv::Point2f(-std::sin(angle), std::cos(angle)) * (seal.outline.size.height / 2 + margin);
  const cv::Point2f centre = seal.outline.center - cv::Point2f(region.x + 0.5F, region.y + 0.5F);
  std::vector<cv::Point> points;
  points.reserve(kPoints);
  for (cv::Point2f unit : circle) {
    if (!is_elliptic(seal.shape)) unit /= std::max(std::abs(unit.x), std::abs(unit.y));
    points.emplace_back(centre + right * unit.x + down * unit.y);
  }
  return points;
}

}  // namespace

int outline_slack(const Detection& seal) {
  return 5 + static_cast<int>(0.06 * std::min(seal.outline.size.width, seal.outline.size.height));
}

cv::Mat draw_zone(const Detection& seal, cv::Rect region, int margin) {
  cv::Mat zone = cv::Mat::zeros(region.size(), CV_8U);
  const cv::Rect box = grown(seal.box, std::max(margin, outline_slack(seal) / 2)) & region;
  if (box.empty()) return zone;
  cv::Mat within = zone(box - region.tl());
  cv::fillConvexPoly(within, trace(seal, box, margin), 255);
  return zone;
}

int margin_of_ink(const Detection& seal, cv::Rect region, const cv::Mat& mask) {
  constexpr int kMostSteps = 16;
  constexpr int kSoftEdge = 2;
  const int slack = outline_slack(seal) - kSoftEdge;
  const int step = slack / kMostSteps + 1;
  std::vector<std::ptrdiff_t> inked;
  for (int margin = 0; margin <= slack; margin += step) {
    inked.push_back(std::ranges::count_if(trace(seal, region, margin), [&](cv::Point at) {
      return at.inside({{}, mask.size()}) && mask.at<uchar>(at) != 0;
    }));
  }
  // What runs on outward, such as a rule, is there at every margin; and it wavers by a few points.
  const std::ptrdiff_t least = std::ranges::min(inked);
  const auto end = std::ranges::find_if(inked, [&](std::ptrdiff_t count) { return count <= least + (least + 1) / 2; });
  return static_cast<int>(end - inked.begin()) * step + kSoftEdge;
}

}  // namespace redseal
