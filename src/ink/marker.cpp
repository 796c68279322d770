#include "ink/marker.hpp"

#include <algorithm>
#include <vector>

#include "ink/paper.hpp"
#include "vectorised.hpp"

namespace redseal {
namespace {

/// A separator whose bias is above this share of its largest weight would mark bare paper's noise.
constexpr double kFaintestInk = 0.008;

REDSEAL_VECTORISED void mark_row(const uchar* __restrict bgr, const float* __restrict blue_scale,
                                 const float* __restrict green_scale, const float* __restrict red_scale, int width,
                                 const TintAxes axes, const EvidenceScale scale, uchar* __restrict evidence) {
  in_whole_vectors(width, [&](std::ptrdiff_t x) {
    const Tint tint = axes(bgr[3 * x] * blue_scale[x], bgr[3 * x + 1] * green_scale[x], bgr[3 * x + 2] * red_scale[x]);
    evidence[x] = static_cast<uchar>(static_cast<int>(lesser(greater(scale(tint), 0), 255)));
  });
}

}  // namespace

TintAxes::TintAxes(cv::Vec3f ink) {
  const cv::Vec3f grey = cv::normalize(cv::Vec3f::all(1));
  along_ = cv::normalize(ink - grey * ink.dot(grey));
  across_ = along_.cross(grey);
}

EvidenceScale::EvidenceScale(const Marker& marker) {
  double largest = 0;
  for (const double weight : marker.linear.weights) largest = std::max(largest, std::abs(weight));
  const double boundary = std::max({-marker.linear.bias, kFaintestInk * largest, 1e-9});
  std::ranges::transform(marker.linear.weights, weights_.begin(),
                         [&](double weight) { return static_cast<float>(weight * kMarked / boundary); });
}

cv::Mat ink_evidence(const cv::Mat& bgr, const cv::Mat& paper, const Marker& marker) {
  const TintAxes axes(marker.ink);
  const EvidenceScale scale(marker);
  std::array<float, 256> reciprocal{};
  for (int level = 0; level < 256; ++level) reciprocal[level] = 1 / std::max<float>(level, kDarkestPaper);

  cv::Mat evidence(bgr.size(), CV_8U);
  cv::Mat_<float> scales(3, paper.cols * kPaperCell);
  for (int y = 0; y < bgr.rows; ++y) {
    if (y % kPaperCell == 0) {
      const uchar* cells = paper.ptr(y / kPaperCell);
      for (int channel = 0; channel < 3; ++channel) {
        float* row = scales[channel];
        for (int x = 0; x < paper.cols; ++x)
          std::fill_n(row + x * kPaperCell, kPaperCell, reciprocal[cells[3 * x + channel]]);
      }
    }
    mark_row(bgr.ptr(y), scales[0], scales[1], scales[2], bgr.cols, axes, scale, evidence.ptr(y));
  }
  return evidence;
}

}  // namespace redseal
