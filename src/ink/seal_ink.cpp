#include "ink/seal_ink.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "image/reduce.hpp"
#include "ink/paper.hpp"
#include "ink/paper_rows.hpp"
#include "ink/plane.hpp"
#include "ink/ranking.hpp"

namespace redseal {
namespace {

/// The region is measured at about this many pixels a side.
constexpr double kSampleSide = 96;
/// As a share of the region's side. Less hollows out a solid seal; more leaves shadows in the cut-out.
constexpr double kWidestStroke = 0.36;
/// Dividing by darker ink than this would turn noise into print.
constexpr float kDarkestInk = 0.82F;

using Index = std::ptrdiff_t;

/// Three planes, with the shades or the channels of a sample.
struct Triple {
  explicit Triple(cv::Size size) : planes{Plane(size), Plane(size), Plane(size)} {}

  std::array<float*, 3> from_row(int y) { return {planes[0][y], planes[1][y], planes[2][y]}; }

  std::array<Plane, 3> planes;
};

/// A region at low resolution.
struct Sample {
  Sample(const cv::Mat& region, const cv::Mat& zone) {
    const int wanted = 2 * std::max(1, cvRound(std::sqrt(region.total()) / kSampleSide / 2));
    step = std::max(1, std::min({wanted, region.cols, region.rows}) & ~1);
    bgr = box_reduce(region, {step, step});
    middles = middles_of_cells(region, step);
    middles_of_cells(zone, step).convertTo(in_zone, CV_32F);
  }

  int step;
  cv::Mat bgr;
  cv::Mat middles;  ///< Single pixels, which show how dark a thin stroke is.
  Plane in_zone;    ///< 0 outside it.
};

REDSEAL_VECTORISED void divide_by_paper(const cv::Mat& bgr, const PaperRows& paper, Triple& relative) {
  for (int y = 0; y < bgr.rows; ++y) {
    const uchar* pixels = bgr.ptr(y);
    const PaperRows::Row row = paper.from(0, y);
    const std::array<float*, 3> out = relative.from_row(y);
    in_whole_vectors(bgr.cols, [&](Index x) {
      for (int channel = 0; channel < 3; ++channel) out[channel][x] = pixels[3 * x + channel] / row(channel, x);
    });
  }
}

/// The brightest pixels overshoot the paper by their noise. This is the factor that takes that back.
REDSEAL_VECTORISED cv::Vec3f commonest_light(const Triple& relative) {
  constexpr float kSamePaper = 0.035F;
  const float *blue = relative.planes[0][0], *green = relative.planes[1][0], *red = relative.planes[2][0];
  const auto count = static_cast<int>(relative.planes[0].total());
  const Ranking greens(
      count, [](Index) { return 1; }, [&](Index i) { return green[i]; });
  cv::Vec3f light = cv::Vec3f::all(greens.percentile(0.85));
  for (int round = 0; round < 3; ++round) {
    const float blue_now = light[0], green_now = light[1], red_now = light[2];
    const auto [members, blues, greener, reds] = lane_sums(0, count, [&](Index i) {
      const float b = blue[i] - blue_now, g = green[i] - green_now, r = red[i] - red_now;
      const float same = ramp(greater(greater(std::abs(b), std::abs(g)), std::abs(r)), kSamePaper + 1e-4F, kSamePaper);
      return std::array{same, same * b, same * g, same * r};
    });
    light += cv::Vec3f(blues, greener, reds) / (members + 1);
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

cv::Mat paper_grid(const cv::Mat& sample, const cv::Mat& zone, const Marker& marker) {
  cv::Mat grid;
  estimate_paper(sample, static_cast<int>(kWidestStroke * std::sqrt(sample.total()))).convertTo(grid, CV_32F);
  bridge_solid_ink(zone, marker, grid);
  cv::blur(cv::max(grid, cv::Scalar::all(kDarkestPaper)), grid, {5, 5});
  return grid;
}

/// Turns colours relative to a paper that is too bright by 1 / `light` into darkness, blueness and redness.
REDSEAL_VECTORISED void to_shades(cv::Vec3f light, Triple& colours) {
  const std::array<float*, 3> values = colours.from_row(0);
  const float blue = 1 / light[0], green = 1 / light[1], red = 1 / light[2];
  const auto count = static_cast<Index>(colours.planes[0].total());
#pragma GCC ivdep
  for (Index i = 0; i < count; ++i) {
    const Shade shade = Shade::of(values[0][i] * blue, values[1][i] * green, values[2][i] * red);
    values[0][i] = shade.dark;
    values[1][i] = shade.blueness;
    values[2][i] = shade.redness;
  }
}

/// A sample's shades, blurred until darkness has lost the sharpness that colour never had.
struct EvenShades {
  EvenShades(const Triple& sharp, int step) : soft(sharp.planes[0].size()) {
    constexpr float kColourBlur = 1;  // In pixels of the region.
    constexpr float kBothBlur = 0.65F;
    for (int part = 0; part < 3; ++part)
      blur(sharp.planes[part], std::hypot(kBothBlur, part == 0 ? kColourBlur / static_cast<float>(step) : 0),
           soft.planes[part]);
  }

  Triple soft;
  const float *dark = soft.planes[0][0], *blueness = soft.planes[1][0], *redness = soft.planes[2][0];
  int count = static_cast<int>(soft.planes[0].total());
};

/// Marks with 1 where the zone is well inked and nothing is printed; empty if it has no ink.
REDSEAL_VECTORISED Plane find_bare_ink(const EvenShades& shades, const float* in_zone, const Marker& marker) {
  const TintAxes axes(marker.ink);
  const EvidenceScale scale(marker);
  const int count = shades.count;
  const float *dark = shades.dark, *blueness = shades.blueness, *redness = shades.redness;
  Plane marks(1, count), ratios(1, count);
  float *mark = marks[0], *ratio = ratios[0];
#pragma GCC ivdep
  for (Index i = 0; i < count; ++i) {
    const Shade shade{dark[i], blueness[i], redness[i]};
    const float colourfulness = std::sqrt(blueness[i] * blueness[i] + redness[i] * redness[i]);
    const float evidence = scale(axes(shade.blue(), shade.green(), shade.red()));
    mark[i] = lesser(lesser(in_zone[i], colourfulness), evidence - kMarked / 4.0F) > 0 ? evidence : 0;
    ratio[i] = greater(dark[i], 1e-3F) / greater(colourfulness, 1e-9F);
  }
  const auto evidence = [&](Index i) { return mark[i]; };
  const float well_inked = 0.6F * Ranking(count, evidence, evidence).percentile(0.95);
  if (well_inked == 0) return {};

  // Print only ever adds darkness, so bare ink is the commonest of the lower ratios of darkness to colour.
  constexpr float kSameRatio = 0.15F;
  const auto ratio_at = [&](Index i) { return ratio[i]; };
  const auto inked = [&](Index i) -> float { return mark[i] >= well_inked ? 1 : 0; };
  float bare = Ranking(count, inked, ratio_at).percentile(0.3);
  const auto unprinted = [&](Index i) -> float {
    return inked(i) * (std::abs(ratio[i] - bare) <= kSameRatio * bare ? 1.0F : 0.0F);
  };
  for (int round = 0; round < 3; ++round) bare = Ranking(count, unprinted, ratio_at).percentile(0.5);
#pragma GCC ivdep
  for (Index i = 0; i < count; ++i) mark[i] = unprinted(i);
  return marks;
}

REDSEAL_VECTORISED Shade strong_ink(const EvenShades& shades, const float* sharp_dark, const float* bare) {
  const auto [darkness, blueness, redness] = lane_sums(0, shades.count, [&](Index i) {
    return std::array{bare[i] * greater(shades.dark[i], 1e-3F), bare[i] * shades.blueness[i],
                      bare[i] * shades.redness[i]};
  });
  const Ranking darks(
      shades.count, [&](Index i) { return bare[i]; }, [&](Index i) { return sharp_dark[i]; });
  const float dark = std::clamp(darks.percentile(0.85), 0.02F, kDarkestInk);
  const float scale = dark / (darkness + 1e-6F);
  return {dark, blueness * scale, redness * scale};
}

REDSEAL_VECTORISED void measure_surroundings(const EvenShades& shades, const float* in_zone, SealInk& ink) {
  constexpr float kPrint = 0.2F;
  const Shade strong = ink.strong;
  const float per_colour = 1 / (strong.blueness * strong.blueness + strong.redness * strong.redness);
  const float *dark = shades.dark, *blueness = shades.blueness, *redness = shades.redness;
  const auto amount = [&](Index i) {
    return (blueness[i] * strong.blueness + redness[i] * strong.redness) * per_colour;
  };
  const auto around = [&](Index i) -> float { return in_zone[i] == 0 ? 1 : 0; };
  const auto is_paper = [&](Index i) -> float { return dark[i] < kPrint ? 1 : 0; };
  const auto is_colourless = [&](Index i) -> float { return amount(i) * strong.dark < 0.5F * dark[i] ? 1 : 0; };
  const Ranking of_paper(
      shades.count, [&](Index i) { return around(i) * is_paper(i); }, amount);
  const Ranking of_print(
      shades.count, [&](Index i) { return around(i) * (1 - is_paper(i)) * is_colourless(i); },
      [&](Index i) { return amount(i) / greater(dark[i], kPrint); });
  constexpr float kMostGround = 0.12F;
  constexpr int kFewestPrinted = 24;
  ink.ground = std::min(of_paper.percentile(0.7), kMostGround);
  if (of_print.size() >= kFewestPrinted) ink.print_tint = of_print.percentile(0.5);
}

}  // namespace

cv::Vec3b SealInk::colour(float amount) const {
  const Shade shade{strong.dark * amount, strong.blueness * amount, strong.redness * amount};
  return cv::Vec3f(shade.blue(), shade.green(), shade.red()) * 255;
}

std::optional<SealInk> measure_ink(const cv::Mat& bgr, const cv::Mat& zone, const Marker& marker) {
  const Sample sample(bgr, zone);
  SealInk ink;
  ink.paper = paper_grid(sample.bgr, zone, marker);
  const PaperRows paper(ink.paper, sample.bgr.size());
  Triple colours(sample.bgr.size());
  divide_by_paper(sample.bgr, paper, colours);
  const cv::Vec3f light = commonest_light(colours);
  std::for_each_n(ink.paper.ptr<cv::Vec3f>(), ink.paper.total(), [&](cv::Vec3f& cell) { cell = cell.mul(light); });
  to_shades(light, colours);
  const EvenShades shades(colours, sample.step);

  const Plane bare = find_bare_ink(shades, sample.in_zone[0], marker);
  if (bare.empty()) return {};
  divide_by_paper(sample.middles, paper, colours);
  to_shades(light, colours);
  ink.strong = strong_ink(shades, colours.planes[0][0], bare[0]);
  measure_surroundings(shades, sample.in_zone[0], ink);
  return ink;
}

}  // namespace redseal
