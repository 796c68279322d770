#include "seal/sections.hpp"

#include <algorithm>

namespace redseal {
namespace {

/// More than A4 at 600 dpi or A2 at 300.
constexpr double kMostPixels = 40e6;
constexpr double kLongestAspect = 4.5;
/// About the height of A4 at 300 dpi, and what a thin strip is cut into at the least.
constexpr int kLongestSide = 3600;
constexpr int kShortestSide = 1200;

std::vector<cv::Range> cover(int length, int side, int overlap) {
  if (length <= side) return {{0, length}};
  const int steps = (length - overlap - 1) / (side - overlap);
  std::vector<cv::Range> ranges;
  for (std::int64_t i = 0; i <= steps; ++i) {
    const auto start = static_cast<int>(i * (length - side) / steps);
    ranges.emplace_back(start, start + side);
  }
  return ranges;
}

}  // namespace

std::vector<cv::Rect> sections_of(cv::Size page) {
  const double shorter = std::min(page.width, page.height);
  const double longer = std::max(page.width, page.height);
  if (shorter * longer <= kMostPixels && longer <= std::max<double>(kLongestAspect * shorter, kLongestSide)) return {};
  const auto side = static_cast<int>(std::clamp<double>(3 * shorter, kShortestSide, kLongestSide));
  const int overlap = side / 5;
  std::vector<cv::Rect> sections;
  for (const cv::Range rows : cover(page.height, side, overlap)) {
    for (const cv::Range columns : cover(page.width, side, overlap))
      sections.emplace_back(columns.start, rows.start, columns.size(), rows.size());
  }
  return sections;
}

}  // namespace redseal
