#include "generator/press.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "generator/designs.hpp"
#include "generator/random.hpp"

namespace redseal::generator {
namespace {

/// A pixel is ink from this share of the seal's strong ink level.
constexpr double kInkShare = 0.45;
constexpr double kWholeShare = 0.98;
constexpr double kSliverShare = 1.0 / 3;

cv::Mat clamped(const cv::Mat& values) { return cv::max(cv::min(values, 1), 0); }

/// Makes edges ragged, and strokes fatter or leaner, as wet ink on paper does.
cv::Mat bleed(const cv::Mat& cover, double radius, double wear, Random& random) {
  const double spread = radius * random.real(0.004, 0.012);
  if (spread < 0.4) return cover;
  cv::Mat soft;
  cv::GaussianBlur(cover, soft, {}, spread);
  const cv::Mat roughness = random.field(cover.size(), spread * 2.5) * (0.1 + 0.25 * wear) + random.real(1, 1.3);
  return clamped((soft.mul(roughness) - 0.5) * (1 + spread) + 0.5);
}

/// A seal that moves as it is pressed leaves a fainter copy beside each stroke.
cv::Mat slip(const cv::Mat& cover, Point shift) {
  cv::Mat copy;
  cv::warpAffine(cover, copy, cv::Matx23d(1, 0, shift.x, 0, 1, shift.y), cover.size());
  return cv::max(cover, copy * 0.35);
}

/// How much of the ink reaches the paper: less on the side that was pressed lightly, in patches and in specks.
cv::Mat transfer(cv::Size size, double radius, double wear, Random& random) {
  cv::Mat pressure = random.field(size, radius * random.real(0.5, 1.3)) * 0.8;
  pressure += random.field(size, radius * random.real(0.1, 0.25)) * 0.35;
  pressure -= cv::mean(pressure);
  const cv::Mat grain = random.field(size, radius * random.scale(0.01, 0.03));
  const double graininess = random.real(0.15, 0.45);
  return clamped(pressure * (0.36 * wear) + grain * (graininess * wear + 0.02) + (0.98 - 0.22 * wear));
}

double strong_level(const cv::Mat_<float>& amount) {
  std::vector<float> inked;
  std::copy_if(amount.begin(), amount.end(), std::back_inserter(inked), [](float value) { return value > 0.2F; });
  if (inked.empty()) return 1;
  const auto strong = inked.begin() + inked.size() * 9 / 10;
  std::nth_element(inked.begin(), strong, inked.end());
  return *strong;
}

/// Thin ink is a little more saturated than a plain mixture with white; `dye` says how much.
cv::Mat tint(const cv::Mat& amount, const Stamp& stamp, double dye) {
  cv::Mat_<cv::Vec3b> table(1, 256);
  for (int level = 0; level < 256; ++level) {
    const double share = level / 255.0 * stamp.strength;
    for (int channel = 0; channel < 3; ++channel) {
      const double passed = stamp.ink[channel] / 255.0;
      const double mixed = 1 - share * (1 - passed);
      table(level)[channel] = cv::saturate_cast<uchar>(255 * std::lerp(mixed, std::pow(passed, share), dye));
    }
  }
  cv::Mat levels;
  amount.convertTo(levels, CV_8U, 255);
  cv::cvtColor(levels, levels, cv::COLOR_GRAY2BGR);
  cv::LUT(levels, table, levels);
  return levels;
}

Canvas placed(const Canvas& page, const Stamp& stamp) {
  return page.moved(stamp.centre, 0, {stamp.size / 2, stamp.size / 2 * stamp.squash}).moved({}, stamp.angle * kDegree);
}

}  // namespace

std::optional<Impression> press(const Stamp& stamp, const View& view) {
  const Canvas frame = placed(Canvas({}, view.to_pixels), stamp);
  const int fringe = 2 + cvCeil(3 * view.blur);
  const cv::Rect whole =
      frame.pixel_box(centred({}, 2.1, 2.1)) + cv::Size(2 * fringe, 2 * fringe) - cv::Point(fringe, fringe);
  const cv::Rect area = whole & cv::Rect({}, view.size);
  if (area.empty()) return {};

  const cv::Matx33d to_area = cv::Matx33d(1, 0, -area.x, 0, 1, -area.y, 0, 0, 1) * view.to_pixels;
  cv::Mat drawn(area.size(), CV_8U, cv::Scalar(255));
  const Face face = draw_design(placed(Canvas(drawn, to_area), stamp), stamp.design, stamp.seed);
  cv::Mat amount;
  drawn.convertTo(amount, CV_32F, -1.0 / 255, 1);

  Random random(stamp.seed, 1);
  const double dye = stamp.wear > 0 ? random.real(0, 0.3) : 0;
  if (stamp.wear > 0) {
    const double radius = cv::norm(frame.to_pixels({1, 0}) - frame.to_pixels({}));
    amount = bleed(amount, radius, stamp.wear, random);
    if (random.chance(0.3 * stamp.wear)) amount = slip(amount, random.offset(radius * 0.04));
    amount = amount.mul(transfer(area.size(), radius, stamp.wear, random));
  }
  cv::Mat on_paper = cv::Mat::zeros(area.size(), CV_8U);
  Canvas(on_paper, to_area).cover(kWhite).fill(rectangle(view.paper));
  if (stamp.overhang > 0) {
    const Area other_sheet(stamp.size * (0.5 - stamp.overhang), -stamp.size, stamp.size * 2, stamp.size * 2);
    Canvas(on_paper, to_area).cover({}).fill(rectangle(other_sheet + stamp.centre));
  }
  amount.setTo(0, on_paper == 0);
  if (view.blur > 0) cv::GaussianBlur(amount, amount, {}, view.blur);

  Impression result{{}, area, tint(amount, stamp, dye), amount > kInkShare * strong_level(amount)};
  const cv::Rect box = cv::boundingRect(result.mask);
  if (box.empty()) return {};
  TrueSeal& seal = result.seal;
  seal = {box + area.tl(), face.shape, {}, false, false, result.on_white(box)};
  for (const Point& point : face.outline) seal.outline.emplace_back(frame.to_pixels(point));

  cv::Mat inside = cv::Mat::zeros(area.size(), CV_8U);
  placed(Canvas(inside, to_area), stamp).cover(kWhite).fill(face.outline);
  const double shown = cv::sum(cv::min(inside, on_paper))[0] / 255 / cv::contourArea(seal.outline);
  seal.partial = shown < kWholeShare;
  seal.sliver = shown < kSliverShare;
  return result;
}

}  // namespace redseal::generator
