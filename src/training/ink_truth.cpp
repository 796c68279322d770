#include "training/ink_truth.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "ink/paper.hpp"
#include "ink/seal_ink.hpp"

namespace redseal::training {
namespace {

/// Less colour than this, relative to the paper, is a scanner's fringe around black print.
constexpr float kLeastColour = 0.035F;
constexpr int kHues = 24;

/// Where the full-size `mask` is set for much of a reduced pixel.
cv::Mat mostly(const cv::Mat& mask, cv::Size reduced, int reduction) {
  cv::Mat share;
  cv::resize(mask(cv::Rect({}, reduced * reduction)), share, reduced, 0, 0, cv::INTER_AREA);
  return share > 100;
}

/// Blueness and redness relative to the paper, and none outside `inside`.
cv::Mat_<cv::Vec2f> colours_of(const cv::Mat_<cv::Vec3b>& bgr, const cv::Mat_<uchar>& inside) {
  const cv::Mat_<cv::Vec3b> paper = estimate_paper(bgr, std::max(bgr.cols, bgr.rows) / 2);
  cv::Mat_<cv::Vec2f> colours(bgr.size(), cv::Vec2f());
  for (int y = 0; y < bgr.rows; ++y) {
    for (int x = 0; x < bgr.cols; ++x) {
      const auto part = [&](int c) {
        return bgr(y, x)[c] / std::max<float>(paper(y / kPaperCell, x / kPaperCell)[c], kDarkestPaper);
      };
      const Shade shade = Shade::of(part(0), part(1), part(2));
      if (inside(y, x) != 0) colours(y, x) = {shade.blueness, shade.redness};
    }
  }
  return colours;
}

/// The direction of the hue that most of the colour has. A signature across a seal has less.
cv::Vec2f main_hue(const cv::Mat_<cv::Vec2f>& colours) {
  std::array<cv::Vec2f, kHues> sums{};
  for (const cv::Vec2f& colour : colours) {
    if (colour.dot(colour) > kLeastColour * kLeastColour)
      sums[static_cast<int>(cv::fastAtan2(colour[1], colour[0]) * kHues / 360) % kHues] += colour;
  }
  cv::Vec2f best;
  for (int hue = 0; hue < kHues; ++hue) {
    const cv::Vec2f sum = sums[hue] + sums[(hue + 1) % kHues] + sums[(hue + 2) % kHues];
    if (sum.dot(sum) > best.dot(best)) best = sum;
  }
  return cv::normalize(best);
}

}  // namespace

cv::Mat clear_ink(const Labels& labels, const Region& region, const cv::Mat& bgr, int reduction) {
  cv::Mat inside(bgr.size(), CV_8U, 255);
  if (!region.inside.empty()) inside = mostly(region.inside != 0, bgr.size(), reduction);
  if (!labels.pixels.empty()) {
    const cv::Mat painted = mostly(labels.pixels(region.box) == kInk, bgr.size(), reduction);
    if (cv::countNonZero(painted) > 0) inside = painted;
  }
  const cv::Mat_<cv::Vec2f> colours = colours_of(bgr, inside);
  const cv::Vec2f hue = main_hue(colours);
  cv::Mat_<float> strength(bgr.size());
  double sum = 0;
  double squares = 0;
  std::transform(colours.begin(), colours.end(), strength.begin(), [&](const cv::Vec2f& colour) {
    constexpr float kSameHue = 0.87F;
    const float along = colour.dot(hue);
    const float value = along > kLeastColour && along > kSameHue * cv::norm(colour) ? along : 0;
    sum += value;
    squares += value * value;
    return value;
  });
  return strength > 0.6 * squares / std::max(sum, 1e-6);
}

}  // namespace redseal::training
