#include "seal/close_up.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "image/reduce.hpp"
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

/// Takes close-up coordinates to the overview's.
cv::Matx23f placement(const cv::RotatedRect& outline) {
  const auto angle = static_cast<float>(outline.angle * CV_PI / 180);
  const cv::Point2f right = cv::Point2f(std::cos(angle), std::sin(angle)) * (outline.size.width / 2 / CloseUp::kRadius);
  const cv::Point2f down =
      cv::Point2f(-std::sin(angle), std::cos(angle)) * (outline.size.height / 2 / CloseUp::kRadius);
  const cv::Point2f origin = outline.center - (right + down) * kCentre;
  return {right.x, down.x, origin.x, right.y, down.y, origin.y};
}

cv::Mat resample(const Page& page, const Overview& overview, const cv::RotatedRect& outline) {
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
  for (int row = 0; row < 2; ++row) map(row, 2) -= 0.5F;  // OpenCV counts from the centre of the first pixel.
  cv::Mat bgr;
  cv::warpAffine(source, bgr, map, {kSide, kSide}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  return bgr;
}

REDSEAL_VECTORISED void draw_masks(const Candidate& candidate, cv::Size2f page, float* __restrict on_page,
                                   float* __restrict inside, float* __restrict in_box) {
  const cv::Matx23f map = placement(candidate.outline);
  const float margin = 0.03F * std::max(candidate.box.width, candidate.box.height);
  const cv::Point2f middle = (candidate.box.tl() + candidate.box.br()) / 2;
  const cv::Size2f half(candidate.box.width / 2 + margin, candidate.box.height / 2 + margin);
  const float roundness = candidate.elliptic ? 1 : 0;
  for (int i = 0; i < kPixels; ++i) {
    const int row = i / kSide;
    const float u = static_cast<float>(i - row * kSide) + 0.5F;
    const float v = static_cast<float>(row) + 0.5F;
    const float x = map.val[0] * u + map.val[1] * v + map.val[2];
    const float y = map.val[3] * u + map.val[4] * v + map.val[5];
    on_page[i] = std::min(std::min(x, y), std::min(page.width - x, page.height - y)) >= 0 ? 1 : 0;
    in_box[i] =
        std::max(std::abs(x - middle.x) - half.width, std::abs(y - middle.y) - half.height) <= 0 ? on_page[i] : 0;
    const float a = (u - kCentre) * (u - kCentre);
    const float b = (v - kCentre) * (v - kCentre);
    inside[i] = std::max(a, b) + roundness * std::min(a, b) <= CloseUp::kRadius * CloseUp::kRadius ? in_box[i] : 0;
  }
}

cv::Vec3f paper_colour(const cv::Mat& bgr, const float* on_page) {
  constexpr int kStride = 5;
  constexpr int kLevelsPerBin = 4;
  std::array<cv::Vec4i, 3 * 256 / kLevelsPerBin> bins{};
  const auto* pixels = bgr.ptr<cv::Vec3b>();
  int total = 0;
  for (int i = 0; i < kPixels; i += kStride) {
    if (on_page[i] == 0) continue;
    bins[(pixels[i][0] + pixels[i][1] + pixels[i][2]) / kLevelsPerBin] +=
        cv::Vec4i(pixels[i][0], pixels[i][1], pixels[i][2], 1);
    ++total;
  }
  cv::Vec4i sum;
  for (auto bin = bins.rbegin(); bin != bins.rend() && sum[3] < kPaperShare * total; ++bin) sum += *bin;
  const auto mean = [&](int channel) {
    return std::max(static_cast<float>(sum[channel]) / std::max(sum[3], 1), kDarkestPaper);
  };
  return {mean(0), mean(1), mean(2)};
}

REDSEAL_VECTORISED void split_tints(const uchar* __restrict bgr, cv::Vec3f paper, const TintAxes axes,
                                    const EvidenceScale scale, float* __restrict on_page, float* __restrict inside,
                                    float* __restrict in_box, float* __restrict evidence, float* __restrict along,
                                    float* __restrict across, float* __restrict dark) {
  const cv::Vec3f per_level(1 / paper[0], 1 / paper[1], 1 / paper[2]);
  for (int i = 0; i < kPixels; ++i) {
    const float blue = bgr[3 * i] * per_level[0], green = bgr[3 * i + 1] * per_level[1],
                red = bgr[3 * i + 2] * per_level[2];
    const Tint tint = axes(blue, green, red);
    // Ink lets one channel through, and print does not. Thin print only dims the ink; a brush stroke hides it.
    const float light = std::max(std::max(blue, green), red);
    const float visible = light > kOpaque ? 1 : 0;
    on_page[i] *= visible;
    inside[i] *= visible;
    in_box[i] *= visible;
    evidence[i] = std::max(scale(tint), 0.0F) * on_page[i] / std::min(std::max(light, 0.45F), 1.0F);
    along[i] = tint.along;
    across[i] = tint.across;
    dark[i] = tint.dark;
  }
}

}  // namespace

CloseUp::CloseUp(const Page& page, const Overview& overview, const Marker& marker, const Candidate& candidate) {
  const cv::Mat bgr = resample(page, overview, candidate.outline);
  draw_masks(candidate, overview.bgr.size(), on_page[0], inside[0], in_box[0]);
  paper = paper_colour(bgr, on_page[0]);
  const double area = inside.dot(inside);
  split_tints(bgr.ptr(), paper, TintAxes(marker.ink), EvidenceScale(marker), on_page[0], inside[0], in_box[0], ink[0],
              along[0], across[0], dark[0]);
  hidden = static_cast<float>(1 - inside.dot(inside) / std::max(area, 1.0));
  // The mean weighted by the evidence itself: that of the ink, however little of the area it covers.
  Plane weights;
  cv::multiply(ink, inside, weights);
  ink_level = std::max(static_cast<float>(weights.dot(ink) / (inside.dot(ink) + 1)), kMarked / 2.0F);
  ink.convertTo(ink, CV_32F, 1 / ink_level);
  cv::min(ink, 1, ink);
}

}  // namespace redseal
