#include "io/pdf/clean/imprint.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "seal/outline.hpp"

namespace redseal::io::pdf {
namespace {

constexpr double kAreaMargin = 0.12;  // As shares of the patch's longer side.
constexpr double kWindowMargin = 0.4;
constexpr int kPlainDifference = 40;  // Summed over the channels. Less is noise or haze.
constexpr float kLeastTint = 6;       // Grey levels. Less is the noise of a scan.
constexpr float kHueCosine = 0.8F;
constexpr float kTintPerDarkness = 0.2F;  // Less is black print, even with ink on it.

cv::Rect with_margin(cv::Rect box, double share) { return grown(box, cvCeil(share * std::max(box.width, box.height))); }

cv::Mat distance(const cv::Mat& bgr, cv::InputArray other) {
  cv::Mat channels;
  cv::Mat sum;
  cv::absdiff(bgr, other, channels);
  cv::transform(channels, sum, cv::Matx13f(1, 1, 1));
  return sum;
}

cv::Vec3f chroma(const cv::Vec3f& colour) { return colour - cv::Vec3f::all((colour[0] + colour[1] + colour[2]) / 3); }

}  // namespace

cv::Mat Imprint::painted(const cv::Mat& bgr) { return distance(bgr, cv::Scalar::all(255)) > kPlainDifference; }

Imprint::Imprint(const Page& page, const Patch& patch, std::span<const Patch> patches)
    : area(with_margin(patch.area, kAreaMargin) & page.bounds()),
      window(with_margin(patch.area, kWindowMargin) & page.bounds()),
      sealed(page.read(window, 1)),
      unsealed(sealed.clone()),
      changed(cv::Mat::zeros(window.size(), CV_8U)),
      explained(changed.clone()) {
  for (const Patch& other : patches) {
    const cv::Rect both = other.area & window;
    if (both.empty()) continue;
    other.pixels(both - other.area.tl()).copyTo(unsealed(both - window.tl()), other.changed(both - other.area.tl()));
  }
  changed(patch.area - window.tl()).setTo(255, patch.changed);
  ink = changed & (distance(sealed, unsealed) > kPlainDifference);
  const cv::Scalar shift = cv::mean(sealed, changed) - cv::mean(unsealed, changed);
  hue = cv::normalize(chroma(cv::Vec3d(shift.val)));
}

bool Imprint::has_hue(const cv::Vec3b& colour) const {
  // The hue has no grey in it, so the colour reaches as far along it as its tint does.
  const float along = hue[0] * colour[0] + hue[1] * colour[1] + hue[2] * colour[2];
  if (along <= kLeastTint) return false;
  const cv::Vec3f tint = chroma(colour);
  const float darkness = 255.0F - static_cast<float>(std::min({colour[0], colour[1], colour[2]}));
  return along > kTintPerDarkness * darkness && along * along > kHueCosine * kHueCosine * tint.dot(tint);
}

cv::Mat Imprint::with_hue(const cv::Mat& bgr) const {
  cv::Mat mask(bgr.size(), CV_8U);
  for (int y = 0; y < bgr.rows; ++y) {
    const auto* row = bgr.ptr<cv::Vec3b>(y);
    std::transform(row, row + bgr.cols, mask.ptr(y),
                   [&](const cv::Vec3b& colour) { return has_hue(colour) ? 255 : 0; });
  }
  return mask;
}

cv::Mat Imprint::ink_in(const cv::Mat& bgr) const {
  const cv::Mat as_sealed = distance(bgr, sealed) < kPlainDifference / 2.0;
  return ink & (as_sealed | (with_hue(bgr) & (distance(bgr, unsealed) > kPlainDifference)));
}

double Imprint::share(const cv::Mat& mask) const {
  return cv::countNonZero(ink & mask) / std::max<double>(1, cv::countNonZero(ink));
}

cv::Mat widened(const cv::Mat& mask, int pixels) {
  cv::Mat result;
  cv::dilate(mask, result, cv::Mat(), {-1, -1}, pixels);
  return result;
}

}  // namespace redseal::io::pdf
