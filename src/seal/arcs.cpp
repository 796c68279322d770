#include "seal/arcs.hpp"

#include <algorithm>
#include <cmath>

namespace redseal {
namespace {

constexpr float kStride = 2.5F;
/// An edge may be missing for this many strides, where print or a rule crosses it.
constexpr int kLongestLeap = 3;
constexpr std::size_t kFewestPoints = 5;
constexpr std::size_t kMostPoints = 200;
constexpr float kLeastTurn = 0.35F;
/// Normals are this noisy. An end that turns less has run onto something straight.
constexpr float kStraight = 0.1F;

/// Appends the edges that follow `start`, clockwise if `way` is 1, with the angle turned at each.
void walk(const Edges& edges, EdgePoint start, float way, std::vector<std::pair<EdgePoint, float>>& path) {
  float turned = 0;
  for (EdgePoint here = start; path.size() < kMostPoints && std::abs(turned) < 2 * CV_PI;) {
    const cv::Point2f ahead = cv::Point2f(-here.normal.y, here.normal.x) * (way * kStride);
    const EdgePoint* next = nullptr;
    for (int leap = 1; leap <= kLongestLeap && next == nullptr; ++leap)
      next = edges.match({here.at + ahead * leap, here.normal}, 1);
    if (next == nullptr) return;
    cv::Point2f normal = here.normal * 0.35F + next->normal * 0.65F;
    normal /= std::sqrt(normal.dot(normal));
    turned += static_cast<float>(here.normal.cross(normal));
    here = {next->at, normal};
    path.emplace_back(here, turned);
    if (turned * way < -3 * kStraight) return;
  }
}

}  // namespace

std::vector<Arc> follow_arcs(const Edges& edges) {
  std::vector<Arc> arcs;
  FacingMap followed(edges.size());
  std::vector<std::pair<EdgePoint, float>> path;
  for (const EdgePoint& seed : edges.points()) {
    // Rules and type are mostly level or plumb, while every ring has slanted stretches.
    if (std::abs(seed.normal.x * seed.normal.y) < 0.15F || followed.has(seed.at, seed.normal)) continue;
    path.clear();
    walk(edges, seed, -1, path);
    std::ranges::reverse(path);
    path.emplace_back(seed, 0.0F);
    if (path.front().second > -1.8 * CV_PI) walk(edges, seed, 1, path);
    if (path.size() < 3) continue;
    for (const auto& step : path) followed.mark_around(step.first);

    const float from = path.front().second;
    const float to = path.back().second;
    if (path.size() < kFewestPoints || to - from < kLeastTurn) continue;
    auto first = std::ranges::find_if(path, [&](const auto& step) { return step.second > from + kStraight; });
    auto end =
        std::find_if(path.rbegin(), path.rend(), [&](const auto& step) { return step.second < to - kStraight; }).base();
    first -= std::min<std::ptrdiff_t>(first - path.begin(), 3);
    end += std::min<std::ptrdiff_t>(path.end() - end, 3);
    if (end - first < static_cast<std::ptrdiff_t>(kFewestPoints)) continue;
    Arc& arc = arcs.emplace_back(Arc{std::vector<EdgePoint>(end - first), to - from});
    std::transform(first, end, arc.points.begin(), [](const auto& step) { return step.first; });
  }
  std::ranges::stable_sort(arcs, std::greater{}, [](const Arc& arc) { return arc.points.size(); });
  return arcs;
}

}  // namespace redseal
