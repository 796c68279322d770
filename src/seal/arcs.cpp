#include "seal/arcs.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "seal/keep_wanted.hpp"

namespace redseal {
namespace {

constexpr float kStride = 2.5F;
/// In strides. An edge may be missing where print or a rule crosses it.
constexpr Floats kLeaps = {1, 2, 3, 3};
constexpr std::ptrdiff_t kFewestPoints = 5;
constexpr std::size_t kMostPoints = 200;
constexpr float kLeastTurn = 0.35F;
/// Normals are this noisy. An end that turns less has run onto something straight.
constexpr float kStraight = 0.1F;

/// For each pixel, which of sixteen ways the edges followed near it face.
class Followed {
 public:
  explicit Followed(cv::Size size) : bits_(size + cv::Size(2, 2), 0) {}

  /// Marks the pixel of `edge` and the eight around it.
  void add(const EdgePoint& edge) {
    const cv::Point2f aside = cv::Point2f(-edge.normal.y, edge.normal.x) * 0.22F;
    const int bits = bit(edge.normal - aside) | bit(edge.normal) | bit(edge.normal + aside);
    for (int y = 0; y < 3; ++y) {
      ushort* row = bits_[static_cast<int>(edge.at.y) + y] + static_cast<int>(edge.at.x);
      for (int x = 0; x < 3; ++x) row[x] |= bits;
    }
  }

  bool has(const EdgePoint& edge) const {
    return (bits_(static_cast<int>(edge.at.y) + 1, static_cast<int>(edge.at.x) + 1) & bit(edge.normal)) != 0;
  }

 private:
  static int bit(cv::Point2f normal) {
    const float x = std::abs(normal.x);
    const float y = std::abs(normal.y);
    return 1 << ((y > 0.414F * x) + (y > x) + (y > 2.414F * x) + 4 * (normal.x < 0) + 8 * (normal.y < 0));
  }

  cv::Mat_<ushort> bits_;
};

/// Edges one after the other, with the angle turned at each.
struct Path {
  void add(const EdgePoint& point, float turned) {
    points.push_back(point);
    turns.push_back(turned);
  }

  std::vector<EdgePoint> points;
  std::vector<float> turns;
};

/// The number of the edge that follows `here`, clockwise if `way` is 1; or 0.
int next_edge(const Edges& edges, const EdgePoint& here, float way) {
  const cv::Point2f ahead = cv::Point2f(-here.normal.y, here.normal.x) * (way * kStride);
  const Ints found = edges.match(
      {here.at.x + ahead.x * kLeaps, here.at.y + ahead.y * kLeaps, Floats{} + here.normal.x, Floats{} + here.normal.y});
  const Ints missed = found == 0;
  return found[0] | (missed[0] & (found[1] | (missed[1] & found[2])));
}

/// Appends the edges that follow `here`, of which the first is number `next`.
void walk(const Edges& edges, EdgePoint here, int next, float way, Path& path) {
  for (float turned = 0; next != 0 && path.points.size() < kMostPoints; next = next_edge(edges, here, way)) {
    cv::Point2f normal = here.normal * 0.35F + edges.numbered(next).normal * 0.65F;
    normal *= 1.5F - normal.dot(normal) / 2;  // Its length is nearly 1, so one of Newton's steps will do.
    turned += here.normal.x * normal.y - here.normal.y * normal.x;
    here = {edges.numbered(next).at, normal};
    path.add(here, turned);
    if (turned * way < -3 * kStraight || std::abs(turned) >= 2 * CV_PI) return;
  }
}

/// The part of `path` that curves, if it curves enough.
std::optional<Arc> curved_part(const Path& path) {
  const std::vector<float>& turns = path.turns;
  const float from = turns.front();
  const float to = turns.back();
  if (std::ssize(turns) < kFewestPoints || to - from < kLeastTurn) return {};
  constexpr std::ptrdiff_t kLeadIn = 3;
  const auto curving = std::ranges::find_if(turns, [&](float turned) { return turned > from + kStraight; });
  const auto straight =
      std::find_if(turns.rbegin(), turns.rend(), [&](float turned) { return turned < to - kStraight; }).base();
  const std::ptrdiff_t first = std::max(curving - turns.begin(), kLeadIn) - kLeadIn;
  const std::ptrdiff_t end = std::min(straight - turns.begin() + kLeadIn, std::ssize(turns));
  if (end - first < kFewestPoints) return {};
  return Arc{{path.points.begin() + first, path.points.begin() + end}, to - from};
}

std::vector<EdgePoint> find_seeds(const Edges& edges, std::span<const Ellipse> settled) {
  const std::span<const EdgePoint> points = edges.points();
  // Rules and type are mostly level or plumb, while every ring has slanted stretches.
  std::vector<EdgePoint> seeds = keep_wanted(points.size(), [&](std::size_t i) {
    return std::pair(points[i], std::abs(points[i].normal.x * points[i].normal.y) >= 0.15F);
  });
  for (const Ellipse& ring : settled)
    seeds = keep_wanted(seeds.size(), [&](std::size_t i) { return std::pair(seeds[i], ring.level(seeds[i].at) >= 1); });
  return seeds;
}

}  // namespace

std::vector<Arc> follow_arcs(const Edges& edges, std::span<const Ellipse> settled) {
  std::vector<Arc> arcs;
  Followed followed(edges.size());
  Path path;
  for (const EdgePoint& seed : find_seeds(edges, settled)) {
    if (followed.has(seed)) continue;
    const int before = next_edge(edges, seed, -1);
    const int after = next_edge(edges, seed, 1);
    if ((before | after) == 0) continue;
    path.points.clear();
    path.turns.clear();
    walk(edges, seed, before, -1, path);
    std::ranges::reverse(path.points);
    std::ranges::reverse(path.turns);
    path.add(seed, 0);
    if (path.turns.front() > -1.8 * CV_PI) walk(edges, seed, after, 1, path);
    if (path.points.size() < 3) continue;
    for (const EdgePoint& point : path.points) followed.add(point);
    if (std::optional<Arc> arc = curved_part(path)) arcs.push_back(std::move(*arc));
  }
  std::ranges::stable_sort(arcs, std::greater{}, [](const Arc& arc) { return arc.points.size(); });
  return arcs;
}

}  // namespace redseal
