#include "seal/candidates.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "image/boxes.hpp"
#include "ink/marker.hpp"
#include "seal/groups.hpp"
#include "seal/hull.hpp"
#include "seal/limbs.hpp"
#include "seal/rings.hpp"

namespace redseal {
namespace {

/// The higher levels part a seal from paler things it touches: a form, tinted paper, the blur of its neighbour.
constexpr std::array kLevels = {kMarked, kMarked * 5 / 2, kMarked * 6};
/// In pixels, and as a share of the page's shorter side: 4.6 mm on A4, which leaves out the letters of body text.
constexpr int kShortestSide = 8;
constexpr double kShortestShare = 0.022;
constexpr double kLongestAspect = 6;
/// A group with less of its box marked is a stray line or scattered noise.
constexpr double kLeastCover = 0.04;
/// Boxes that overlap this much would get the same verdict.
constexpr double kSameBox = 0.88;
constexpr float kClearRing = 0.55F;
constexpr double kSameAsRing = 0.8;
/// A group that fits its outline this well has nothing to trim.
constexpr float kNoLimbs = 0.96F;

cv::RotatedRect levelled(cv::RotatedRect outline) {
  const float quarter_turns = std::round(outline.angle / 90);
  outline.angle -= 90 * quarter_turns;
  if (static_cast<int>(quarter_turns) % 2 != 0) std::swap(outline.size.width, outline.size.height);
  return outline;
}

/// An ellipse if the group's convex hull is nearer to one than to a rectangle.
Candidate outline_group(const Group& group) {
  const std::vector<cv::Point> hull = convex_hull(group);
  const cv::Moments moments = cv::moments(hull);
  const cv::RotatedRect frame = frame_of(hull);
  const Ellipse ellipse = ellipse_of(moments);
  float farthest = 0;
  for (const cv::Point& corner : hull) farthest = std::max(farthest, ellipse.level(corner));
  // A rectangle's corners lie at 1.22 on its ellipse of equal moments, and an ellipse fills 0.79 of its frame.
  const auto frame_fit = static_cast<float>(moments.m00 / frame.size.area());
  constexpr float kRoundEnough = 1.1F;
  constexpr float kSquareEnough = 0.88F;
  if (farthest < kRoundEnough && frame_fit < kSquareEnough)
    return {group.box, levelled(ellipse.rotated_rect()), true, 0, 1 / farthest};
  if (const auto arc = frame_fit < kSquareEnough ? arc_of(hull) : std::nullopt)
    return {group.box, levelled(arc->ellipse.rotated_rect()), true, 0, std::min(0.5F + arc->support / 2, 0.9F)};
  return {group.box, levelled(frame), false, 0, frame_fit};
}

/// The parts of `runs` that lie in `window` but not in `ellipse`.
std::vector<Run> outside(const std::vector<Run>& runs, const Ellipse& ellipse, cv::Rect window) {
  std::vector<Run> parts;
  for (const Run& run : runs) {
    if (run.y < window.y || run.y >= window.br().y) continue;
    for (int x = std::max(run.begin, window.x), end = std::min(run.end, window.br().x); x < end; ++x) {
      const int begin = x;
      while (x < end && ellipse.level(cv::Point2f(x + 0.5F, run.y + 0.5F)) > 1) ++x;
      if (x > begin) parts.push_back({run.y, begin, x});
    }
  }
  return parts;
}

bool is_compact(cv::Rect box, int area) {
  const auto [shorter, longer] = std::minmax(box.width, box.height);
  return longer <= kLongestAspect * shorter && area >= kLeastCover * box.area();
}

class Collector {
 public:
  explicit Collector(cv::Size page)
      : page_({}, cv::Size2f(page)),
        shortest_(std::max(kShortestSide, static_cast<int>(kShortestShare * std::min(page.width, page.height)))) {}

  void add_ring(const Ring& ring) {
    Candidate candidate{ring.ellipse.bounds() & page_, levelled(ring.ellipse.rotated_rect()), true, ring.support, 1};
    const cv::Rect2f whole = candidate.box;
    if (std::min(whole.width, whole.height) < static_cast<float>(shortest_)) return;
    candidates.push_back(candidate);
    if (ring.support >= kSureRing) claims_.emplace_back(whole, kSameAsRing);
    if (ring.support >= kClearRing) clear_rings_.push_back(ring.ellipse);
    // The untraced side may have faded, or the seal may have been pressed over the edge of a sheet.
    candidate.box &= ring.traced;
    if (iou(candidate.box, whole) < kSameAsRing &&
        std::min(candidate.box.width, candidate.box.height) >= static_cast<float>(shortest_))
      candidates.push_back(candidate);
  }

  void add_groups(const std::vector<Run>& runs) {
    for (const Group& group : group_marks(runs, [this](cv::Rect box, int area) { return claim(box, area, true); })) {
      if (is_compact(group.box, group.area)) {
        candidates.push_back(outline_group(group));
        if (candidates.back().hull_fit >= kNoLimbs) continue;
      }
      if (std::min(group.box.width, group.box.height) < 3 * shortest_ / 2) continue;
      for (const Group& body : trim_limbs(group, shortest_)) {
        constexpr double kTrimmed = 0.75;
        if (body.box.area() < kTrimmed * group.box.area() && claim(body.box, body.area, false))
          candidates.push_back(outline_group(body));
      }
    }
  }

  /// A name seal is often pressed against the company's round one.
  void add_neighbours_of_rings(const std::vector<Run>& runs) {
    constexpr std::size_t kMostRings = 4;
    std::erase_if(clear_rings_, [&](const Ellipse& ring) { return ring.short_radius < 2.0F * shortest_; });
    clear_rings_.resize(std::min(clear_rings_.size(), kMostRings));
    for (const Ellipse& ring : clear_rings_) {
      const cv::Rect2f box = ring.bounds();
      const cv::Rect near = grown(box, static_cast<int>(2 * ring.short_radius));
      const Ellipse rim{ring.centre, ring.axis, ring.long_radius + 2, ring.short_radius + 2};
      const auto touches = [&](cv::Rect other, int area) {
        return !(other & grown(box, 3)).empty() && other.area() > box.area() / 12 &&
               (other & grown(near, -1)) == other && claim(other, area, false);
      };
      for (const Group& group : group_marks(outside(runs, rim, near), touches))
        candidates.push_back(outline_group(group));
    }
  }

  std::vector<Candidate> candidates;

 private:
  /// Whether a group is new and could be a seal, or hold one.
  bool claim(cv::Rect box, int area, bool or_hold) {
    const int shorter = std::min(box.width, box.height);
    if (shorter < shortest_ || !(is_compact(box, area) || (or_hold && shorter >= 2 * shortest_))) return false;
    const auto near = [&](const std::pair<cv::Rect, double>& known) {
      return 4 * std::abs(known.first.x - box.x) <= box.width && 4 * std::abs(known.first.y - box.y) <= box.height &&
             iou(known.first, box) >= known.second;
    };
    if (std::ranges::any_of(claims_, near)) return false;
    claims_.emplace_back(box, kSameBox);
    return true;
  }

  cv::Rect2f page_;
  int shortest_;
  std::vector<Ellipse> clear_rings_;
  std::vector<std::pair<cv::Rect, double>> claims_;  ///< Boxes, and the overlap from which another is the same.
};

}  // namespace

std::vector<Candidate> find_candidates(const cv::Mat& evidence, const cv::Mat& halved) {
  Collector collector(evidence.size());
  const std::vector<Run> faint = find_runs(evidence, kLevels[0]);
  if (faint.empty()) return {};
  for (const Ring& ring : find_rings(evidence, halved)) collector.add_ring(ring);
  // The middle level first: of two nearly equal boxes, it has the truer edge.
  const std::vector<Run> middle = find_runs(evidence, kLevels[1]);
  collector.add_groups(middle);
  collector.add_groups(faint);
  collector.add_groups(find_runs(evidence, kLevels[2]));
  collector.add_neighbours_of_rings(middle);
  return std::move(collector.candidates);
}

}  // namespace redseal
