#include "seal/rings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "image/reduce.hpp"
#include "ink/marker.hpp"
#include "seal/arcs.hpp"
#include "seal/edge_points.hpp"

namespace redseal {
namespace {

/// Each octave looks for rings of these radii, where a pixel of tolerance suits the way real rings wobble.
constexpr float kSmallestRadius = 8;
constexpr float kLargestRadius = 46;
constexpr float kFlattest = 0.36F;
/// Half of a seal, worn. An ellipse has two more ways to fit clutter than a circle, so it needs more.
constexpr float kCircleSupport = 0.29F;
constexpr float kEllipseSupport = 0.42F;
/// Inside a ring this complete there is no other seal to look for.
constexpr float kSettledSupport = 0.72F;
/// A finer octave holds most of a page's edges, and only rings so small that their ink is found as a group anyway.
constexpr std::size_t kMostPixels = 160000;
/// Only the longest arcs are tried in pairs.
constexpr std::size_t kMostPaired = 32;
constexpr int kSpokes = 64;

/// Directions in bit-reversed order, so that any first few are spread all round.
const std::array<cv::Point2f, kSpokes>& spokes() {
  static const auto table = [] {
    std::array<cv::Point2f, kSpokes> units;
    for (int i = 0; i < kSpokes; ++i) {
      double turn = 0;
      for (int bit = 0; (i >> bit) != 0; ++bit) turn += ((i >> bit) & 1) / static_cast<double>(2 << bit);
      units[i] = cv::Point2d(std::cos(2 * CV_PI * turn), std::sin(2 * CV_PI * turn));
    }
    return units;
  }();
  return table;
}

bool plausible(const Ellipse& ellipse, float slack) {
  return ellipse.short_radius * slack >= kSmallestRadius && ellipse.short_radius <= kLargestRadius * slack &&
         ellipse.short_radius >= kFlattest * ellipse.long_radius;
}

/// Where four spokes from `first` on meet `ellipse`.
Probes probes_on(const Ellipse& ellipse, int first) {
  const cv::Point2f* units = &spokes()[first];
  const Floats along{units[0].x, units[1].x, units[2].x, units[3].x};
  const Floats across{units[0].y, units[1].y, units[2].y, units[3].y};
  const auto& [centre, axis, long_radius, short_radius] = ellipse;
  const Floats normal_x = axis.x * (along * short_radius) - axis.y * (across * long_radius);
  const Floats normal_y = axis.y * (along * short_radius) + axis.x * (across * long_radius);
  Floats lengths = normal_x * normal_x + normal_y * normal_y;
  for (int i = 0; i < Probes::kCount; ++i) lengths[i] = std::sqrt(lengths[i]);
  return {centre.x + axis.x * (along * long_radius) - axis.y * (across * short_radius),
          centre.y + axis.y * (along * long_radius) + axis.x * (across * short_radius), normal_x / lengths,
          normal_y / lengths};
}

bool promising(const Edges& edges, const Ellipse& ellipse, float support) {
  constexpr int kProbes = 32;
  const int hits_needed = cvRound(support * kProbes);
  int hits = 0;
  for (int first = 0; first < kProbes; first += Probes::kCount) {
    if (first == kProbes / 2 && 2 * hits + 2 < hits_needed) return false;
    const Ints marked = edges.match_widely(probes_on(ellipse, first));
    for (int i = 0; i < Probes::kCount; ++i) hits += marked[i] != 0 ? 1 : 0;
  }
  return hits >= hits_needed;
}

std::vector<cv::Point2f> trace(const Edges& edges, const Ellipse& ellipse, int reach) {
  // A wide search only has to move the ring, which half the spokes do.
  std::vector<cv::Point2f> points(reach > 1 ? kSpokes / 2 : kSpokes);
  std::size_t count = 0;
  for (int first = 0; first < std::ssize(points); first += Probes::kCount) {
    const Probes probes = probes_on(ellipse, first);
    const Ints numbers = reach > 1 ? edges.match_widely(probes) : edges.match(probes);
    for (int i = 0; i < Probes::kCount; ++i) {
      points[count] = edges.numbered(numbers[i]).at;
      count += numbers[i] != 0 ? 1 : 0;
    }
  }
  points.resize(count);
  return points;
}

/// Moves `ellipse` onto the edges near it. The support is 0 if there are too few.
Ring refine(const Edges& edges, Ellipse ellipse, bool circle) {
  constexpr std::size_t kFewestPoints = 8;
  // Each fit reaches a little farther round the ring. The last takes only the closest edges.
  std::size_t reached = 0;
  for (int reach = 2; reach > 0;) {
    const std::vector<cv::Point2f> points = trace(edges, ellipse, reach);
    if (points.size() < kFewestPoints) return {};
    if (reach == 1 || points.size() <= reached) --reach;
    reached = points.size();
    const auto fitted = circle ? fit_circle(points, ellipse.centre) : fit_ellipse(points, ellipse.centre);
    if (!fitted || !plausible(*fitted, 1.3F)) return {};
    ellipse = *fitted;
  }
  std::vector<cv::Point2f> points = trace(edges, ellipse, 1);
  constexpr float kOnTheCurve = 0.75F;
  std::erase_if(points, [&](cv::Point2f point) {
    return std::abs(ellipse.level(point) - 1) * ellipse.short_radius > kOnTheCurve;
  });
  return {ellipse, static_cast<float>(points.size()) / kSpokes, cv::boundingRect(points)};
}

/// The better of a circle and an ellipse near `guess`, if either has the support.
std::optional<Ring> settle(const Edges& edges, const Ellipse& guess) {
  constexpr float kEllipseAdvantage = 0.06F;
  const bool round = guess.short_radius == guess.long_radius;
  const Ring circle = round ? refine(edges, guess, true) : Ring{};
  if (round && circle.support < 0.8F * kCircleSupport) return {};
  const Ring ellipse = refine(edges, round ? circle.ellipse : guess, false);
  if (ellipse.support >= std::max(kEllipseSupport, circle.support + kEllipseAdvantage)) return ellipse;
  if (circle.support >= kCircleSupport) return circle;
  return {};
}

bool alike(const Ellipse& a, const Ellipse& b, float tolerance) {
  constexpr int kProbes = 8;
  return std::all_of(spokes().begin(), spokes().begin() + kProbes,
                     [&](cv::Point2f unit) { return std::abs(a.level(b.edge(unit).at) - 1) < tolerance; });
}

/// Adds `ring`, or lets it replace a weaker view of the same ring.
void keep(std::vector<Ring>& rings, const Ring& ring) {
  constexpr float kSameRing = 0.09F;
  const auto twin =
      std::ranges::find_if(rings, [&](const Ring& other) { return alike(other.ellipse, ring.ellipse, kSameRing); });
  if (twin == rings.end()) {
    rings.push_back(ring);
  } else if (ring.support > twin->support) {
    *twin = ring;
  }
}

/// Whether two arcs could be parts of one ring.
bool face_apart(const Arc& a, const Arc& b) {
  const EdgePoint &p = a.middle(), &q = b.middle();
  const cv::Point2f chord = q.at - p.at;
  const float length = std::sqrt(chord.dot(chord));
  const float depth_p = -p.normal.dot(chord);
  const float depth_q = q.normal.dot(chord);
  return length < 3 * kLargestRadius && std::min(depth_p, depth_q) > 0.15F * length &&
         std::abs(depth_p - depth_q) < 0.55F * length;
}

/// Tries the curves through each arc and each pair. `scale` takes this octave's pixels to those of `rings`.
void search_octave(const Edges& edges, float scale, std::vector<Ring>& rings) {
  const auto settled = [&](const Arc& arc) {
    return std::ranges::any_of(rings, [&](const Ring& ring) {
      return ring.support >= kSettledSupport && ring.ellipse.level(arc.middle().at * scale) < 1.06F &&
             ring.ellipse.level(arc.points.front().at * scale) < 1.06F;
    });
  };
  const auto attempt = [&](const std::optional<Ellipse>& guess, float support) {
    if (!guess || !plausible(*guess, 1) || !promising(edges, *guess, support)) return;
    constexpr float kKnownRing = 0.07F;
    if (std::ranges::any_of(rings,
                            [&](const Ring& ring) { return alike(ring.ellipse, guess->scaled(scale), kKnownRing); }))
      return;
    if (const auto ring = settle(edges, *guess)) {
      keep(rings, {ring->ellipse.scaled(scale), ring->support, {ring->traced.tl() * scale, ring->traced.br() * scale}});
    }
  };
  std::vector<cv::Point2f> points;
  const auto attempt_through = [&](std::initializer_list<const Arc*> arcs) {
    constexpr std::size_t kPointsAnArc = 12;
    constexpr float kEllipseTurn = 1.5F;
    points.clear();
    cv::Point2f inside;
    float turn = 0;
    for (const Arc* arc : arcs) {
      for (std::size_t i = 0; i < arc->points.size(); i += arc->points.size() / kPointsAnArc + 1)
        points.push_back(arc->points[i].at);
      inside += (arc->middle().at - arc->middle().normal * kSmallestRadius) / static_cast<float>(arcs.size());
      turn += arc->turn;
    }
    attempt(fit_circle(points, inside), kCircleSupport);
    if (turn >= kEllipseTurn) attempt(fit_ellipse(points, inside), kEllipseSupport);
  };

  std::vector<Ellipse> known;
  for (const Ring& ring : rings) {
    if (ring.support >= kSettledSupport) known.push_back(ring.ellipse.scaled(1 / scale));
  }
  std::vector<Arc> arcs = follow_arcs(edges, known);
  for (const Arc& arc : arcs) {
    if (!settled(arc)) attempt_through({&arc});
  }
  std::erase_if(arcs, settled);
  arcs.resize(std::min(arcs.size(), kMostPaired));
  for (auto a = arcs.begin(); a != arcs.end(); ++a) {
    for (auto b = arcs.begin(); b != a; ++b) {
      if (face_apart(*a, *b)) attempt_through({&*a, &*b});
    }
  }
}

}  // namespace

std::vector<Ring> find_rings(const cv::Mat& evidence, const cv::Mat& halved) {
  std::vector<cv::Mat> octaves = {evidence, halved};
  while (std::min(octaves.back().cols, octaves.back().rows) > 2 * kLargestRadius)
    octaves.push_back(box_reduce(octaves.back(), {2, 2}));
  std::vector<Ring> rings;
  for (int octave = static_cast<int>(octaves.size()) - 1; octave >= 0; --octave) {
    if (octaves[octave].total() > kMostPixels) break;
    // Reduction thins a faint ring, but it quietens noise as much.
    const Edges edges(octaves[octave].size(), find_edge_points(octaves[octave], std::max(kMarked >> octave, 3)));
    const auto scale = static_cast<float>(1 << octave);
    // A ring from a coarser octave sits too far out, by the blur of that octave.
    for (Ring& ring : rings) {
      if (const auto finer = plausible(ring.ellipse.scaled(1 / scale), 1.25F)
                                 ? settle(edges, ring.ellipse.scaled(1 / scale))
                                 : std::nullopt) {
        ring = {finer->ellipse.scaled(scale),
                std::max(finer->support, ring.support),
                {finer->traced.tl() * scale, finer->traced.br() * scale}};
      }
    }
    search_octave(edges, scale, rings);
  }
  return rings;
}

}  // namespace redseal
