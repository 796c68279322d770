#include "seal/edge_points.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "image/runs.hpp"
#include "vectorised.hpp"

// Few of the tests here can be predicted, so all are made for every pixel of a batch, without a branch.

namespace redseal {
namespace {

/// Beyond an edge, evidence stays under this share of the ink's.
constexpr float kOpenPaper = 0.55F;
/// Along the normal: the ink behind an edge, the next pixel, and two that should be paper.
constexpr std::array kProbes = {-1.0F, 1.0F, 2.0F, 3.5F};
constexpr int kReach = 4;

constexpr int kBatch = 128;
template <class Value>
using PerPixel = std::array<Value, kBatch>;

/// Marked pixels of a picture that has a border of kReach.
struct Batch {
  const uchar* origin;
  int step;
  cv::Size2f size;
  int count = 0;
  alignas(64) PerPixel<int> x{};
  PerPixel<int> y{};
};

/// Writes the edges among the pixels to `edges`, and returns how many they are.
REDSEAL_VECTORISED int find_in_batch(const Batch& batch, EdgePoint* edges) {
  const int step = batch.step;
  // Three pixels from the left neighbour on, in the rows above, at and below.
  alignas(64) std::array<PerPixel<std::uint32_t>, 3> rows;
  for (int i = 0; i < kBatch; ++i) {
    const uchar* left = batch.origin + batch.y[i] * step + batch.x[i] - 1;
    for (int row = 0; row < 3; ++row) std::memcpy(&rows[row][i], left + (row - 1) * step, 4);
  }

  alignas(64) PerPixel<float> here, normal_x, normal_y;
  alignas(64) PerPixel<int> is_edge;
  alignas(64) std::array<PerPixel<int>, kProbes.size()> probes;
  for (int i = 0; i < kBatch; ++i) {
    const auto at = [&](int column, int row) { return static_cast<float>(byte_of(rows[row + 1][i], column + 1)); };
    const float left = at(-1, 0), right = at(1, 0), up = at(0, -1), down = at(0, 1);
    const float falling = at(-1, -1) - at(1, 1);
    const float rising = at(-1, 1) - at(1, -1);
    const float slope_x = 3 * (falling + rising) + 10 * (left - right);
    const float slope_y = 3 * (falling - rising) + 10 * (up - down);
    const float slope = std::max(std::sqrt(slope_x * slope_x + slope_y * slope_y), 1.0F);
    here[i] = at(0, 0);
    const float lowest = std::min(std::min(left, right), std::min(up, down));
    is_edge[i] = std::max(lowest - 0.8F * here[i], 6 * here[i] - slope) <= 0 ? 1 : 0;
    normal_x[i] = slope_x / slope;
    normal_y[i] = slope_y / slope;
    for (std::size_t probe = 0; probe < kProbes.size(); ++probe) {
      probes[probe][i] = (batch.y[i] + nearest_int(normal_y[i] * kProbes[probe])) * step + batch.x[i] +
                         nearest_int(normal_x[i] * kProbes[probe]);
    }
  }
  for (PerPixel<int>& probe : probes) {
    for (int& position : probe) position = batch.origin[position];
  }

  alignas(64) PerPixel<float> edge_x, edge_y;
  for (int i = 0; i < kBatch; ++i) {
    const float ink = std::max<float>(here[i], probes[0][i]);
    // The edge is where evidence falls to half the ink's.
    const float fall = here[i] > ink / 2 ? std::max(here[i] - probes[1][i], 1.0F) : ink - here[i];
    const float offset = std::min((here[i] - ink / 2) / fall, 1.0F);
    edge_x[i] = batch.x[i] + 0.5F + normal_x[i] * offset;
    edge_y[i] = batch.y[i] + 0.5F + normal_y[i] * offset;
    const bool open = std::max(probes[2][i], probes[3][i]) <= kOpenPaper * ink;
    const bool before_end = std::max(edge_x[i] - batch.size.width, edge_y[i] - batch.size.height) < 0;
    is_edge[i] &= static_cast<int>(open) & static_cast<int>(before_end) & (std::min(edge_x[i], edge_y[i]) >= 0 ? 1 : 0);
  }
  int found = 0;
  for (int i = 0; i < batch.count; ++i) {
    edges[found] = {{edge_x[i], edge_y[i]}, {normal_x[i], normal_y[i]}};
    found += is_edge[i];
  }
  return found;
}

}  // namespace

std::vector<EdgePoint> find_edge_points(const cv::Mat& evidence, int faintest) {
  cv::Mat padded;
  cv::copyMakeBorder(evidence, padded, kReach, kReach, kReach, kReach, cv::BORDER_REPLICATE);
  Batch batch{padded.ptr(kReach, kReach), static_cast<int>(padded.step), evidence.size()};
  const std::vector<Run> runs = find_runs(evidence, faintest);
  std::vector<EdgePoint> edges;
  edges.reserve(3 * runs.size());
  std::array<EdgePoint, kBatch> found;
  const auto flush = [&] {
    edges.insert(edges.end(), found.begin(), found.begin() + find_in_batch(batch, found.data()));
    batch.count = 0;
  };
  constexpr int kAtOnce = 8;
  for (const auto& [y, begin, end] : runs) {
    for (int x = begin; x < end; x += kAtOnce) {
      if (batch.count + kAtOnce > kBatch) flush();
      for (int i = 0; i < kAtOnce; ++i) {
        batch.x[batch.count + i] = std::min(x + i, end - 1);
        batch.y[batch.count + i] = y;
      }
      batch.count += std::min(kAtOnce, end - x);
    }
  }
  flush();
  return edges;
}

}  // namespace redseal
