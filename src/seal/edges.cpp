#include "seal/edges.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace redseal {
namespace {

/// Beyond an edge, evidence stays under this share of the ink's.
constexpr float kOpenPaper = 0.55F;
/// Cosine of the largest angle between an edge and the curve it supports.
constexpr float kSameFacing = 0.92F;

unsigned spread_bits(unsigned value) {
  value = (value | value << 8) & 0x00FF00FF;
  value = (value | value << 4) & 0x0F0F0F0F;
  value = (value | value << 2) & 0x33333333;
  return (value | value << 1) & 0x55555555;
}

/// The edge at marked pixel (x, y), if its ink ends there.
std::optional<EdgePoint> edge_at(const cv::Mat_<uchar>& evidence, int x, int y) {
  const auto at = [&](int column, int row) -> float {
    return evidence(std::clamp(row, 0, evidence.rows - 1), std::clamp(column, 0, evidence.cols - 1));
  };
  const float here = evidence(y, x);
  const float left = at(x - 1, y);
  const float right = at(x + 1, y);
  const float up = at(x, y - 1);
  const float down = at(x, y + 1);
  if (std::min({left, right, up, down}) > 0.8F * here) return {};
  const float falling = at(x - 1, y - 1) - at(x + 1, y + 1);
  const float rising = at(x - 1, y + 1) - at(x + 1, y - 1);
  cv::Point2f normal(3 * (falling + rising) + 10 * (left - right), 3 * (falling - rising) + 10 * (up - down));
  const float slope = std::sqrt(normal.dot(normal));
  if (slope < 6 * here) return {};
  normal /= slope;
  const auto along = [&](float distance) {
    return at(x + cvRound(normal.x * distance), y + cvRound(normal.y * distance));
  };
  const float ink = std::max(here, along(-1));
  if (std::max(along(2), along(3.5F)) > kOpenPaper * ink) return {};
  // The edge is where evidence falls to half the ink's.
  const float next = along(1);
  const float offset =
      here > ink / 2 ? (here - ink / 2) / std::max(here - next, 1.0F) : (here - ink / 2) / (ink - here);
  return EdgePoint{cv::Point2f(x + 0.5F, y + 0.5F) + normal * std::min(offset, 1.0F), normal};
}

}  // namespace

Edges::Edges(const cv::Mat& evidence, int faintest) : index_(evidence.size(), 0) {
  const cv::Mat_<uchar> levels = evidence;
  const cv::Mat marks = evidence >= faintest;
  std::vector<std::pair<unsigned, EdgePoint>> found;
  for (int y = 0; y < marks.rows; ++y) {
    const uchar* row = marks.ptr(y);
    for (int x = 0; const auto* mark = static_cast<const uchar*>(std::memchr(row + x, 255, marks.cols - x)); ++x) {
      x = static_cast<int>(mark - row);
      const auto edge = edge_at(levels, x, y);
      if (edge && covers(edge->at)) found.emplace_back(spread_bits(x) | spread_bits(y) << 1, *edge);
    }
  }
  std::ranges::sort(found, {}, &std::pair<unsigned, EdgePoint>::first);
  for (const auto& [order, edge] : found) {
    ushort& slot = index_(static_cast<int>(edge.at.y), static_cast<int>(edge.at.x));
    if (slot != 0 || points_.size() == std::numeric_limits<ushort>::max()) continue;
    points_.push_back(edge);
    slot = static_cast<ushort>(points_.size());
  }
}

const EdgePoint* Edges::match(const EdgePoint& expected, int reach) const {
  for (int step = 0; step <= 2 * reach; ++step) {
    const cv::Point2f at =
        expected.at + expected.normal * static_cast<float>(step % 2 == 1 ? (step + 1) / 2 : -step / 2);
    if (!covers(at)) continue;
    const ushort slot = index_(static_cast<int>(at.y), static_cast<int>(at.x));
    if (slot != 0 && points_[slot - 1].normal.dot(expected.normal) > kSameFacing) return &points_[slot - 1];
  }
  return nullptr;
}

}  // namespace redseal
