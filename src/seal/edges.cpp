#include "seal/edges.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "seal/groups.hpp"

namespace redseal {
namespace {

/// Beyond an edge, evidence stays under this share of the ink's.
constexpr float kOpenPaper = 0.55F;
/// Cosine of the largest angle between an edge and the curve it supports.
constexpr float kSameFacing = 0.92F;

constexpr int kReach = 4;

/// The edge at marked pixel (x, y), if its ink ends there. `evidence` has a border of kReach.
std::optional<EdgePoint> edge_at(const cv::Mat_<uchar>& evidence, int x, int y) {
  const uchar* pixel = evidence[y] + x;
  const auto step = static_cast<std::ptrdiff_t>(evidence.step);
  const auto at = [&](int column, int row) -> float { return pixel[(row - y) * step + column - x]; };
  const float here = *pixel;
  const float left = at(x - 1, y);
  const float right = at(x + 1, y);
  const float up = at(x, y - 1);
  const float down = at(x, y + 1);
  const float falling = at(x - 1, y - 1) - at(x + 1, y + 1);
  const float rising = at(x - 1, y + 1) - at(x + 1, y - 1);
  cv::Point2f normal(3 * (falling + rising) + 10 * (left - right), 3 * (falling - rising) + 10 * (up - down));
  const float slope = std::sqrt(normal.dot(normal));
  // One branch for both tests, since neither can be predicted.
  if (std::max(std::min(std::min(left, right), std::min(up, down)) - 0.8F * here, 6 * here - slope) > 0) return {};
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

void FacingMap::mark_around(const EdgePoint& edge) {
  const cv::Point2f aside = cv::Point2f(-edge.normal.y, edge.normal.x) * 0.22F;
  const int bits = bit(edge.normal - aside) | bit(edge.normal) | bit(edge.normal + aside);
  for (int y = 0; y < 3; ++y) {
    ushort* row = bits_[static_cast<int>(edge.at.y) + y] + static_cast<int>(edge.at.x);
    for (int x = 0; x < 3; ++x) row[x] |= bits;
  }
}

Edges::Edges(const cv::Mat& evidence, int faintest) : facings_(evidence.size()), index_(evidence.size(), 0) {
  cv::Mat_<uchar> padded;
  cv::copyMakeBorder(evidence, padded, kReach, kReach, kReach, kReach, cv::BORDER_REPLICATE);
  const cv::Mat_<uchar> levels = padded({kReach, kReach, evidence.cols, evidence.rows});
  for (const auto& [y, begin, end] : find_runs(evidence, faintest)) {
    for (int x = begin; x < end; ++x) {
      const auto edge = edge_at(levels, x, y);
      if (!edge || !covers(edge->at) || points_.size() == std::numeric_limits<ushort>::max()) continue;
      ushort& slot = index_(static_cast<int>(edge->at.y), static_cast<int>(edge->at.x));
      if (slot != 0) continue;
      facings_.mark_around(points_.emplace_back(*edge));
      slot = static_cast<ushort>(points_.size());
    }
  }
}

const EdgePoint* Edges::match(const EdgePoint& expected, int reach) const {
  if (reach == 1 && !facings_.has(expected.at, expected.normal)) return nullptr;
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
