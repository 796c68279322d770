#include "ink/seal_ink.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "image/reduce.hpp"
#include "ink/paper.hpp"
#include "ink/plane.hpp"

namespace redseal {
namespace {

/// The region is measured at about this many pixels a side.
constexpr double kSampleSide = 96;
/// As a share of the region's side. Less hollows out a solid seal; more leaves shadows in the cut-out.
constexpr double kWidestStroke = 0.36;
/// Dividing by darker ink than this would turn noise into print.
constexpr float kDarkestInk = 0.82F;

float percentile(std::vector<float> values, double share) {
  if (values.empty()) return 0;
  constexpr std::size_t kEnough = 300;
  const std::size_t stride = values.size() / kEnough | 1;
  for (std::size_t i = 0; i * stride < values.size(); ++i) values[i] = values[i * stride];
  values.resize((values.size() + stride - 1) / stride);
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, nth);
  return *nth;
}

/// A region at low resolution.
struct Sample {
  explicit Sample(const cv::Mat& region) {
    const int wanted = 2 * std::max(1, cvRound(std::sqrt(region.total()) / kSampleSide / 2));
    step = std::max(1, std::min({wanted, region.cols, region.rows}) & ~1);
    bgr = box_reduce(region, {step, step});
  }

  /// The pixel of the region in the middle of sample pixel `i`.
  cv::Point centre(int i) const { return {i % bgr.cols * step + step / 2, i / bgr.cols * step + step / 2}; }

  int step;
  cv::Mat bgr;
};

/// The brightest pixels overshoot the paper by their noise. This is the factor that takes that back.
cv::Vec3f commonest_light(const cv::Mat_<cv::Vec3f>& relative) {
  constexpr int kStride = 3;
  constexpr float kSamePaper = 0.035F;
  const cv::Vec3f* pixels = relative[0];
  const int count = static_cast<int>(relative.total());
  std::vector<float> greens;
  for (int i = 0; i < count; i += kStride) greens.push_back(pixels[i][1]);
  cv::Vec3f light = cv::Vec3f::all(percentile(greens, 0.85));
  for (int round = 0; round < 3; ++round) {
    cv::Vec3f sum = light;
    float members = 1;
    for (int i = 0; i < count; i += kStride) {
      const cv::Vec3f off = pixels[i] - light;
      if (std::max({std::abs(off[0]), std::abs(off[1]), std::abs(off[2])}) > kSamePaper) continue;
      sum += pixels[i];
      ++members;
    }
    light = sum / members;
  }
  return cv::Vec3f(std::max(light[0], 0.5F), std::max(light[1], 0.5F), std::max(light[2], 0.5F));
}

/// A seal that is nearly all ink shows no paper of its own, and borrows that around it.
void bridge_solid_ink(const cv::Mat& zone, const Marker& marker, cv::Mat_<cv::Vec3f> grid) {
  cv::Mat_<uchar> inside;
  cv::resize(zone, inside, grid.size(), 0, 0, cv::INTER_NEAREST);
  const cv::Scalar around = cv::mean(grid, inside == 0);
  if (around[1] < kDarkestPaper) return;
  const cv::Vec3f paper(cv::Vec3d(around[0], around[1], around[2]));
  const TintAxes axes(marker.ink);
  const EvidenceScale scale(marker);
  cv::Mat_<uchar> inky(grid.size());
  std::transform(grid.begin(), grid.end(), inky.begin(), [&](const cv::Vec3f& cell) {
    const auto part = [&](int channel) { return cell[channel] / std::max(paper[channel], kDarkestPaper); };
    return scale(axes(part(0), part(1), part(2))) > 2 * kMarked ? 255 : 0;
  });
  // Where the colour goes on outside the seal, it is a panel of the page.
  if (cv::mean(inky, inside == 0)[0] < 0.2 * cv::mean(inky, inside)[0]) grid.setTo(paper, inky);
}

/// Sets the paper's grid, and returns it at the size of the sample.
cv::Mat_<cv::Vec3f> measure_paper(const cv::Mat& sample, const cv::Mat& zone, const Marker& marker, cv::Mat& grid) {
  estimate_paper(sample, static_cast<int>(kWidestStroke * std::sqrt(sample.total()))).convertTo(grid, CV_32F);
  bridge_solid_ink(zone, marker, grid);
  cv::blur(cv::max(grid, cv::Scalar::all(kDarkestPaper)), grid, {5, 5});
  cv::Mat_<cv::Vec3f> paper;
  cv::resize(grid, paper, sample.size());
  cv::Mat_<cv::Vec3f> relative;
  cv::divide(sample, paper, relative, 1, CV_32F);
  const cv::Vec3f light = commonest_light(relative);
  for (const cv::Mat& values : {grid, cv::Mat(paper)}) {
    std::for_each_n(cv::Mat(values).ptr<cv::Vec3f>(), values.total(), [&](cv::Vec3f& one) { one = one.mul(light); });
  }
  return paper;
}

Shade shade_on(cv::Vec3b pixel, cv::Vec3f paper) {
  return Shade::of(pixel[0] / paper[0], pixel[1] / paper[1], pixel[2] / paper[2]);
}

/// Blurred until darkness has lost the sharpness that colour never had.
std::vector<Shade> even_shades(const Sample& sample, const cv::Mat_<cv::Vec3f>& paper) {
  const int count = static_cast<int>(paper.total());
  std::array<Plane, 3> sharp{Plane(paper.size()), Plane(paper.size()), Plane(paper.size())};
  const cv::Mat pixels = sample.bgr.isContinuous() ? sample.bgr : sample.bgr.clone();
  for (int i = 0; i < count; ++i) {
    const Shade shade = shade_on(pixels.ptr<cv::Vec3b>()[i], paper[0][i]);
    sharp[0][0][i] = shade.dark;
    sharp[1][0][i] = shade.blueness;
    sharp[2][0][i] = shade.redness;
  }
  constexpr float kColourBlur = 1;  // In pixels of the region.
  constexpr float kBothBlur = 0.65F;
  std::array<Plane, 3> soft;
  for (int part = 0; part < 3; ++part) {
    blur(sharp[part], std::hypot(kBothBlur, part == 0 ? kColourBlur / static_cast<float>(sample.step) : 0), soft[part]);
  }
  std::vector<Shade> shades(count);
  for (int i = 0; i < count; ++i) shades[i] = {soft[0][0][i], soft[1][0][i], soft[2][0][i]};
  return shades;
}

float colourfulness(const Shade& shade) {
  return std::sqrt(shade.blueness * shade.blueness + shade.redness * shade.redness);
}

/// Print only ever adds darkness, so bare ink is the commonest of the lower ratios of darkness to colour.
void keep_unprinted(const std::vector<Shade>& shades, std::vector<int>& inked) {
  constexpr float kSameRatio = 0.15F;
  const auto ratio_at = [&](int i) { return std::max(shades[i].dark, 1e-3F) / colourfulness(shades[i]); };
  std::vector<float> ratios(inked.size());
  std::ranges::transform(inked, ratios.begin(), ratio_at);
  float bare = percentile(ratios, 0.3);
  const auto differs = [&](float ratio) { return std::abs(ratio - bare) > kSameRatio * bare; };
  for (int round = 0; round < 3; ++round) {
    std::vector<float> alike = ratios;
    std::erase_if(alike, differs);
    bare = percentile(std::move(alike), 0.5);
  }
  std::erase_if(inked, [&](int i) { return differs(ratio_at(i)); });
}

void measure_surroundings(const std::vector<Shade>& shades, const std::vector<int>& around, SealInk& ink) {
  constexpr float kPrint = 0.2F;
  std::vector<float> of_paper;
  std::vector<float> of_print;
  for (const int i : around) {
    const Shade& shade = shades[i];
    const float amount = (shade.blueness * ink.strong.blueness + shade.redness * ink.strong.redness) /
                         std::pow(colourfulness(ink.strong), 2.0F);
    if (shade.dark < kPrint) {
      of_paper.push_back(amount);
    } else if (amount * ink.strong.dark < 0.5F * shade.dark) {
      of_print.push_back(amount / shade.dark);
    }
  }
  constexpr float kMostGround = 0.12F;
  constexpr std::size_t kFewestPrinted = 24;
  ink.ground = std::clamp(percentile(std::move(of_paper), 0.7), 0.0F, kMostGround);
  if (of_print.size() >= kFewestPrinted) ink.print_tint = std::max(percentile(std::move(of_print), 0.5), 0.0F);
}

}  // namespace

cv::Vec3b SealInk::colour(float amount) const {
  const Shade shade{strong.dark * amount, strong.blueness * amount, strong.redness * amount};
  return cv::Vec3f(shade.blue(), shade.green(), shade.red()) * 255;
}

std::optional<SealInk> measure_ink(const cv::Mat& bgr, const cv::Mat& zone, const Marker& marker) {
  const Sample sample(bgr);
  SealInk ink;
  const cv::Mat_<cv::Vec3f> paper = measure_paper(sample.bgr, zone, marker, ink.paper);
  const std::vector<Shade> shades = even_shades(sample, paper);

  const TintAxes axes(marker.ink);
  const EvidenceScale scale(marker);
  const auto evidence = [&](int i) { return scale(axes(shades[i].blue(), shades[i].green(), shades[i].red())); };
  std::vector<int> inked;
  std::vector<int> around;
  std::vector<float> levels;
  for (int i = 0; i < std::ssize(shades); ++i) {
    if (zone.at<uchar>(sample.centre(i)) == 0) {
      around.push_back(i);
    } else if (const float level = evidence(i); level > kMarked / 4.0F && colourfulness(shades[i]) > 0) {
      inked.push_back(i);
      levels.push_back(level);
    }
  }
  if (inked.empty()) return {};
  const float well_inked = 0.6F * percentile(std::move(levels), 0.95);
  std::erase_if(inked, [&](int i) { return evidence(i) < well_inked; });
  keep_unprinted(shades, inked);

  Shade sum{1e-6F, 0, 0};
  std::vector<float> darks;
  for (const int i : inked) {
    sum = {sum.dark + std::max(shades[i].dark, 1e-3F), sum.blueness + shades[i].blueness,
           sum.redness + shades[i].redness};
    darks.push_back(shade_on(bgr.at<cv::Vec3b>(sample.centre(i)), paper[0][i]).dark);
  }
  const float dark = std::clamp(percentile(std::move(darks), 0.85), 0.02F, kDarkestInk);
  ink.strong = {dark, sum.blueness * dark / sum.dark, sum.redness * dark / sum.dark};

  measure_surroundings(shades, around, ink);
  return ink;
}

}  // namespace redseal
