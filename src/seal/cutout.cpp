#include "seal/cutout.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "ink/lift.hpp"
#include "vectorised.hpp"

namespace redseal {
namespace {

/// Fainter ink is drawn, but does not widen the box.
constexpr int kBoundedAmount = kStrongAmount / 4;

REDSEAL_VECTORISED void count_ink(const cv::Mat& amount, int* __restrict columns, int* __restrict rows) {
  const int width = amount.cols;
  for (int y = 0; y < amount.rows; ++y) {
    const uchar* row = amount.ptr(y);
    int count = 0;
    for (int x = 0; x < width; ++x) {
      const int inked = row[x] >= kBoundedAmount ? 1 : 0;
      columns[x] += inked;
      count += inked;
    }
    rows[y] = count;
  }
}

cv::Range inked_range(const std::vector<int>& counts) {
  const auto inked = [](int count) { return count >= 2; };
  const auto first = std::ranges::find_if(counts, inked);
  const auto end = std::max(first, std::find_if(counts.rbegin(), counts.rend(), inked).base());
  return {static_cast<int>(first - counts.begin()), static_cast<int>(end - counts.begin())};
}

cv::Vec4b pixel_for(float amount, const SealInk& ink, const CutoutOptions& options) {
  const float alpha = std::min(amount, 1.0F);
  cv::Vec3f colour = options.flat_colour.value_or(ink.colour(std::max(amount, 1.0F)));
  if (options.white_ground) colour = colour * alpha + cv::Vec3f::all(255 * (1 - alpha));
  return cv::Vec4f(colour[0], colour[1], colour[2], options.white_ground ? 255 : 255 * alpha);
}

}  // namespace

cv::Rect tight_box(const cv::Mat& amount) {
  std::vector<int> columns(amount.cols);
  std::vector<int> rows(amount.rows);
  count_ink(amount, columns.data(), rows.data());
  const cv::Range across = inked_range(columns);
  const cv::Range down = inked_range(rows);
  return {across.start, down.start, across.size(), down.size()};
}

cv::Mat draw_cutout(const cv::Mat& amount, const SealInk& ink, const CutoutOptions& options) {
  std::array<cv::Vec4b, 256> palette;
  for (int level = 0; level < 256; ++level)
    palette[level] = pixel_for(static_cast<float>(level) / kStrongAmount, ink, options);
  const int padding = options.padding;
  cv::Mat_<cv::Vec4b> cutout(amount.rows + 2 * padding, amount.cols + 2 * padding);
  if (padding > 0) cutout = palette[0];
  for (int y = 0; y < amount.rows; ++y) {
    std::transform(amount.ptr(y), amount.ptr(y) + amount.cols, cutout[y + padding] + padding,
                   [&](uchar level) { return palette[level]; });
  }
  return cutout;
}

}  // namespace redseal
