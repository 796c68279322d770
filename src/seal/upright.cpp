#include "seal/upright.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "seal/outline.hpp"

namespace redseal {
namespace {

constexpr int kAngles = 360;
constexpr int kRadii = 50;
/// Where ring text runs, in fiftieths of the radius. A serial number, which is smaller, mostly lies farther out.
const cv::Range kTextBand(31, 40);
const cv::Range kWithinRim(5, 44);
/// People press a seal roughly upright, so turning it by more than this needs a clear gap in the ring text.
constexpr int kUsualTilt = 50;
constexpr double kClearGap = 0.45;

cv::Matx22f rotation(double degrees) {
  const double angle = degrees * CV_PI / 180;
  return cv::Matx22d(std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle));
}

/// `axes` takes offsets from the result's centre to offsets from `centre` in `amount`.
Upright resample(const cv::Mat& amount, cv::Point2f centre, const cv::Matx22f& axes, cv::Size2f radii, int method) {
  constexpr float kRoom = 1.15F;
  const cv::Size size(2 * cvCeil(radii.width * kRoom + 4), 2 * cvCeil(radii.height * kRoom + 4));
  const cv::Point2f middle(size.width / 2.0F - 0.5F, size.height / 2.0F - 0.5F);
  const cv::Point2f origin = centre - cv::Point2f(0.5F, 0.5F) - axes * middle;
  Upright result{{}, middle, radii};
  cv::warpAffine(amount, result.amount, cv::Matx23f(axes(0, 0), axes(0, 1), origin.x, axes(1, 0), axes(1, 1), origin.y),
                 size, method | cv::WARP_INVERSE_MAP);
  return result;
}

/// The ink of a seal stretched to a circle: a row for each degree clockwise from the right, a column for each radius.
cv::Mat_<float> polar_ink(const cv::Mat& amount, cv::Point2f centre, const cv::Matx22f& axes, cv::Size2f radii) {
  const Upright seal = resample(amount, centre, axes, radii, cv::INTER_LINEAR);
  cv::Mat circle;
  const cv::Size size(cvRound(seal.amount.cols * 2 * kRadii / radii.width),
                      cvRound(seal.amount.rows * 2 * kRadii / radii.height));
  cv::resize(seal.amount, circle, size, 0, 0, cv::INTER_AREA);
  cv::Mat polar;
  cv::warpPolar(circle, polar, {kRadii, kAngles}, cv::Point2f(size.width - 1, size.height - 1) / 2, 2 * kRadii,
                cv::INTER_LINEAR | cv::WARP_FILL_OUTLIERS);
  return polar;
}

/// Blurred round the circle until characters merge, and less the mean of each radius.
cv::Mat_<float> layout(const cv::Mat_<float>& polar) {
  constexpr int kWrap = 20;
  cv::Mat_<float> wrapped;
  cv::copyMakeBorder(polar.colRange(kWithinRim).clone(), wrapped, kWrap, kWrap, 0, 0, cv::BORDER_WRAP);
  cv::GaussianBlur(wrapped, wrapped, {}, 0.8, 5);
  cv::Mat_<float> result = wrapped.rowRange(kWrap, kWrap + kAngles).clone();
  for (int radius = 0; radius < result.cols; ++radius) result.col(radius) -= cv::mean(result.col(radius));
  return result;
}

int wrap(int angle) { return (angle % kAngles + kAngles) % kAngles; }

/// How well the layout mirrors about the line at `axis` degrees; at best, its sum of squares.
double symmetry(const cv::Mat_<float>& layout, int axis) {
  double sum = 0;
  for (int off = 1; off < kAngles / 2; off += 2) {
    const float* left = layout[wrap(axis + off)];
    sum += 4 * std::inner_product(left, left + layout.cols, layout[wrap(axis - off)], 0.0F);
  }
  return sum;
}

/// From −1 to 1: how much emptier the text band is toward `down` than on the other side.
double gap_toward(const cv::Mat_<float>& polar, int down) {
  constexpr int kHalfGap = 55;
  const auto text = [&](int middle) {
    double sum = 1;
    for (int off = -kHalfGap; off <= kHalfGap; ++off) {
      const float* row = polar[wrap(middle + off)];
      sum += std::accumulate(row + kTextBand.start, row + kTextBand.end, 0.0F);
    }
    return sum;
  };
  const double top = text(down + kAngles / 2);
  const double bottom = text(down);
  return (top - bottom) / std::max(top, bottom);
}

/// The tilt, within 45°, at which most strokes are level or plumb; and from 0 to 1 how clearly.
std::pair<double, double> tilt_of_strokes(const cv::Mat& inner) {
  cv::Mat_<float> dx;
  cv::Mat_<float> dy;
  cv::Mat soft;
  cv::GaussianBlur(inner, soft, {}, 1);
  cv::Scharr(soft, dx, CV_32F, 1, 0);
  cv::Scharr(soft, dy, CV_32F, 0, 1);
  std::complex<double> sum;
  double total = 1;
  for (std::size_t i = 0; i < dx.total(); ++i) {
    const std::complex<double> slope(dx[0][i], dy[0][i]);
    total += std::norm(slope);
    sum += (slope * slope) * (slope * slope) / (std::norm(slope) + 1);
  }
  return {std::arg(sum) / 4 * 180 / CV_PI, std::abs(sum) / total};
}

/// Degrees clockwise by which a round seal is turned. Ring text is laid out evenly about the upright, with its gap
/// below; a seal without ring text has level rows of writing.
double tilt_of_round(const cv::Mat& amount, cv::Point2f centre, const cv::Matx22f& axes, float radius) {
  const cv::Mat_<float> polar = polar_ink(amount, centre, axes, {radius, radius});
  const cv::Mat_<float> marks = layout(polar);
  const double energy = marks.dot(marks) + 1;
  int best = 0;
  double best_merit = -1;
  for (int tilt = -kAngles / 2; tilt < kAngles / 2; ++tilt) {
    const double gap = gap_toward(polar, 90 + tilt);
    if (std::abs(tilt) > kUsualTilt && gap < kClearGap) continue;
    const double merit = symmetry(marks, 90 + tilt) / energy + 0.5 * gap;
    if (merit > best_merit) std::tie(best, best_merit) = std::pair(tilt, merit);
  }
  constexpr float kInnerSquare = 0.5F;
  const auto [level, clarity] = tilt_of_strokes(
      resample(amount, centre, axes, {radius * kInnerSquare, radius * kInnerSquare}, cv::INTER_LINEAR).amount);
  constexpr double kClearRows = 0.3;
  constexpr double kClearRing = 0.75;
  return clarity > kClearRows && best_merit < kClearRing ? level : best;
}

}  // namespace

Upright set_upright(const cv::Mat& amount, Shape shape, const cv::RotatedRect& outline, bool partial) {
  cv::Size2f radii = outline.size / 2.0F;
  cv::Matx22f axes = rotation(outline.angle);
  if (shape == Shape::round) {
    const float radius = std::max(radii.width, radii.height);
    axes = axes * cv::Matx22f(radii.width / radius, 0, 0, radii.height / radius) * axes.t();
    if (!partial) axes = axes * rotation(tilt_of_round(amount, outline.center, axes, radius));
    radii = {radius, radius};
  } else if (shape == Shape::oval && !partial) {
    const cv::Mat_<float> polar = polar_ink(amount, outline.center, axes, radii);
    // Ring text arches over the long side, so only an oval that lies or stands the wrong way has its gap elsewhere.
    const bool lying = radii.width >= radii.height;
    for (const int turn : lying ? std::vector{180} : std::vector{90, -90}) {
      if (gap_toward(polar, 90 + turn) < kClearGap) continue;
      axes = axes * rotation(turn);
      if (!lying) std::swap(radii.width, radii.height);
    }
  }
  return resample(amount, outline.center, axes, radii, cv::INTER_CUBIC);
}

}  // namespace redseal
