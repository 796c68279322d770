#include "seal/edges.hpp"

#include <algorithm>

#include "vectorised.hpp"

namespace redseal {
namespace {

/// Cosine of the largest angle between an edge and the curve it supports.
constexpr float kSameFacing = 0.92F;

constexpr int kLastNumber = 0xffff;
constexpr float kFullByte = 127;

}  // namespace

Edges::Edges(cv::Size size, std::span<const EdgePoint> points)
    : cells_(size, 0), points_(std::min<std::size_t>(points.size(), kLastNumber) + 1) {
  int next = 1;
  for (const EdgePoint& point : points) {
    if (next > kLastNumber) break;
    int& cell = cells_(static_cast<int>(point.at.y), static_cast<int>(point.at.x));
    const int is_first = cell == 0 ? 1 : 0;
    cell |= -is_first &
            (cvRound(point.normal.x * kFullByte) << 24 | (cvRound(point.normal.y * kFullByte) & 0xff) << 16 | next);
    points_[next] = point;
    next += is_first;
  }
  points_.resize(next);
}

template <int Reach>
Ints Edges::nearest(const Probes& probes) const {
  const auto* cells = reinterpret_cast<const int*>(cells_.data);
  const float width = cells_.cols, height = cells_.rows;
  Ints found{};
#pragma GCC unroll 5
  for (int step = 2 * Reach; step >= 0; --step) {
    const int along = step % 2 == 1 ? (step + 1) / 2 : -step / 2;
    const Floats x = probes.x + probes.normal_x * static_cast<float>(along);
    const Floats y = probes.y + probes.normal_y * static_cast<float>(along);
    const Ints inside = (x >= 0) & (y >= 0) & (x < width) & (y < height);
    const Ints at = __builtin_convertvector(inside != 0 ? y : Floats{}, Ints) * cells_.cols +
                    __builtin_convertvector(inside != 0 ? x : Floats{}, Ints);
    const Ints edges = Ints{cells[at[0]], cells[at[1]], cells[at[2]], cells[at[3]]} & inside;
    const Floats cosines = __builtin_convertvector(edges >> 24, Floats) * probes.normal_x +
                           __builtin_convertvector(edges << 8 >> 24, Floats) * probes.normal_y;
    found = cosines > kSameFacing * kFullByte ? edges : found;
  }
  return found & kLastNumber;
}

REDSEAL_VECTORISED Ints Edges::match(const Probes& probes) const { return nearest<1>(probes); }

REDSEAL_VECTORISED Ints Edges::match_widely(const Probes& probes) const { return nearest<2>(probes); }

}  // namespace redseal
