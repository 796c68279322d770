#include "seal/close_up.hpp"

#include <algorithm>
#include <array>
#include "image/reduce.hpp"
#include "image/warp.hpp"
#include "seal/close_up_sums.hpp"
#include "vectorised.hpp"

namespace redseal {
namespace {

constexpr int kSide = CloseUp::kSide;
constexpr int kPixels = kSide * kSide;
constexpr float kCentre = kSide / 2.0F;
/// Sampling every other pixel still meets every stroke that a reduction has left.
constexpr float kWidestStep = 2;
/// The overview serves until its pixels would be stretched by more than this.
constexpr float kMostStretch = 1.25F;
/// The lightest share of a close-up is its paper. The margin alone is nearly half of it.
constexpr float kPaperShare = 0.25F;

constexpr float kOpaque = 0.3F;

using Channels = std::array<float*, 3>;

/// Takes close-up coordinates to the overview's.
cv::Matx23f placement(const cv::RotatedRect& outline) {
  const auto angle = static_cast<float>(outline.angle * CV_PI / 180);
  const cv::Point2f right = cv::Point2f(std::cos(angle), std::sin(angle)) * (outline.size.width / 2 / CloseUp::kRadius);
  const cv::Point2f down =
      cv::Point2f(-std::sin(angle), std::cos(angle)) * (outline.size.height / 2 / CloseUp::kRadius);
  const cv::Point2f origin = outline.center - (right + down) * kCentre;
  return {right.x, down.x, origin.x, right.y, down.y, origin.y};
}

void resample(const Page& page, const Overview& overview, const cv::RotatedRect& outline, const Channels& bgr) {
  const float step = std::sqrt(outline.size.area()) / 2 / CloseUp::kRadius;
  const float reach = kCentre / CloseUp::kRadius;
  const cv::Rect area = cv::RotatedRect(outline.center, outline.size * reach, outline.angle).boundingRect() &
                        cv::Rect({}, overview.bgr.size());
  cv::Mat source = overview.bgr(area);
  float zoom = 1;
  if (step * kMostStretch < 1 && overview.reduction > 1) {
    const int reduction = std::max(1, static_cast<int>(step * kWidestStep * 0.8F * overview.reduction) & ~1);
    if (reduction < overview.reduction)
      source = page.read({area.tl() * overview.reduction, area.size() * overview.reduction}, reduction);
    zoom = static_cast<float>(overview.reduction) / std::min(reduction, overview.reduction);
  }
  for (; step * zoom > kWidestStep && std::min(source.cols, source.rows) > 1; zoom /= 2) {
    source = box_reduce(source, {2, 2});
  }
  cv::Matx23f map = placement(outline);
  for (int row = 0; row < 2; ++row) map(row, 2) += (map(row, 0) + map(row, 1)) / 2 - (row == 0 ? area.x : area.y);
  map *= zoom;
  for (int row = 0; row < 2; ++row) map(row, 2) -= 0.5F;
  warp_to_planes(source, map, {kSide, kSide}, bgr);
}

/// Returns the area inside.
REDSEAL_VECTORISED float draw_masks(const Candidate& candidate, cv::Size2f page, CloseUp& close_up) {
  const cv::Matx23f map = placement(candidate.outline);
  const float margin = 0.03F * std::max(candidate.box.width, candidate.box.height);
  const cv::Point2f middle = (candidate.box.tl() + candidate.box.br()) / 2;
  const cv::Size2f half(candidate.box.width / 2 + margin, candidate.box.height / 2 + margin);
  const float roundness = candidate.elliptic ? 1 : 0;
  int area = 0;
  for (int row = 0; row < kSide; ++row) {
    const float v = static_cast<float>(row) + 0.5F;
    const float first_x = map.val[1] * v + map.val[2], first_y = map.val[4] * v + map.val[5];
    const float b = (v - kCentre) * (v - kCentre);
    for (int column = 0; column < kSide; ++column) {
      const int i = row * kSide + column;
      const float u = static_cast<float>(column) + 0.5F;
      const float x = map.val[0] * u + first_x, y = map.val[3] * u + first_y;
      const float a = (u - kCentre) * (u - kCentre);
      const float on_page = lesser(lesser(x, y), lesser(page.width - x, page.height - y)) >= 0 ? 1 : 0;
      const float in_box =
          greater(std::abs(x - middle.x) - half.width, std::abs(y - middle.y) - half.height) <= 0 ? on_page : 0;
      const float inside = greater(a, b) + roundness * lesser(a, b) <= CloseUp::kRadius * CloseUp::kRadius ? in_box : 0;
      close_up.on_page[i] = on_page;
      close_up.in_box[i] = in_box;
      close_up.inside[i] = inside;
      area += static_cast<int>(inside);
    }
  }
  return static_cast<float>(area);
}

/// The mean of the lightest pixels, down to a whole step of lightness.
REDSEAL_VECTORISED cv::Vec3f paper_colour(const Channels& bgr, const float* on_page) {
  constexpr int kStride = 5;
  constexpr int kLevelsPerStep = 4;
  constexpr int kSampled = (kPixels + kStride - 1) / kStride;
  constexpr int kPadded = (kSampled + 63) / 64 * 64;
  alignas(64) std::array<uchar, kPadded> steps{};  // 0 is off the page.
  alignas(64) std::array<std::array<uchar, kPadded>, 3> levels{};
  alignas(64) std::array<std::array<float, kPadded>, 4> sampled;
  const std::array<const float*, 4> planes = {bgr[0], bgr[1], bgr[2], on_page};
  for (std::size_t plane = 0; plane < planes.size(); ++plane) {
#pragma GCC unroll 4
    for (int i = 0; i < kSampled; ++i) sampled[plane][i] = planes[plane][i * kStride];
  }
  in_whole_vectors(kSampled, [&](std::ptrdiff_t i) {
    const auto level = [&](int channel) { return levels[channel][i] = static_cast<int>(sampled[channel][i]); };
    steps[i] = ((level(0) + level(1) + level(2)) / kLevelsPerStep + 1) * static_cast<int>(sampled[3][i]);
  });
  const auto sum_from = [&](uchar least, int channel) {
    int sum = 0;
    for (int i = 0; i < kPadded; ++i) sum += static_cast<uchar>(levels[channel][i] & (steps[i] >= least ? 0xff : 0));
    return sum;
  };
  const auto count_from = [&](uchar least) {
    ushort count = 0;
    for (const uchar step : steps) count += step >= least ? 1 : 0;
    return count;
  };
  const float wanted = std::max(kPaperShare * count_from(1), 1.0F);
  int least = 0;
  for (int bit = 128; bit > 0; bit /= 2) least += count_from(least + bit) >= wanted ? bit : 0;
  const float count = count_from(least);
  const auto mean = [&](int channel) {
    return least == 0 ? kDarkestPaper : std::max(sum_from(least, channel) / count, kDarkestPaper);
  };
  return {mean(0), mean(1), mean(2)};
}

/// The planes of the tints hold blue, green and red before.
REDSEAL_VECTORISED void split_tints(cv::Vec3f paper, const TintAxes axes, const EvidenceScale scale,
                                    CloseUp& close_up) {
  const cv::Vec3f per_level(1 / paper[0], 1 / paper[1], 1 / paper[2]);
  for (int i = 0; i < kPixels; ++i) {
    const float blue = close_up.along[i] * per_level[0], green = close_up.across[i] * per_level[1],
                red = close_up.dark[i] * per_level[2];
    const Tint tint = axes(blue, green, red);
    // Ink lets one channel through, and print does not. Thin print only dims the ink; a brush stroke hides it.
    const float light = greater(greater(blue, green), red);
    const float visible = light > kOpaque ? 1 : 0;
    close_up.on_page[i] *= visible;
    close_up.inside[i] *= visible;
    close_up.in_box[i] *= visible;
    close_up.ink[i] = greater(scale(tint), 0) * close_up.on_page[i] / lesser(greater(light, 0.45F), 1);
    close_up.along[i] = tint.along;
    close_up.across[i] = tint.across;
    close_up.dark[i] = tint.dark;
  }
}

REDSEAL_VECTORISED void level_ink(float area, CloseUp& close_up) {
  const auto [seen, evidence, squares] = sum_within([&](std::ptrdiff_t i) {
    const float counted = close_up.ink[i] * close_up.inside[i];
    return std::array{close_up.inside[i], counted, counted * close_up.ink[i]};
  });
  close_up.hidden = 1 - seen / std::max(area, 1.0F);
  // The mean weighted by the evidence itself: that of the ink, however little of the area it covers.
  close_up.ink_level = std::max(squares / (evidence + 1), kMarked / 2.0F);
  const float per_level = 1 / close_up.ink_level;
  for (int i = 0; i < kPixels; ++i) close_up.ink[i] = lesser(close_up.ink[i] * per_level, 1);
}

}  // namespace

CloseUp::CloseUp(const Page& page, const Overview& overview, const Marker& marker, const Candidate& candidate) {
  const Channels bgr = {along.data(), across.data(), dark.data()};
  resample(page, overview, candidate.outline, bgr);
  const float area = draw_masks(candidate, overview.bgr.size(), *this);
  split_tints(paper_colour(bgr, on_page.data()), TintAxes(marker.ink), EvidenceScale(marker), *this);
  level_ink(area, *this);
}

}  // namespace redseal
