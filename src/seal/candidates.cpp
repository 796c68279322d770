#include "seal/candidates.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "image/boxes.hpp"
#include "ink/marker.hpp"
#include "seal/groups.hpp"
#include "seal/rings.hpp"

namespace redseal {
namespace {

/// The higher levels part a seal from paler things it touches: a form, tinted paper, the blur of its neighbour.
constexpr std::array kLevels = {kMarked, kMarked * 5 / 2, kMarked * 6};
/// About 3 mm on an A4 page.
constexpr int kShortestSide = 8;
constexpr double kLongestAspect = 6;
/// A group with less of its box marked is a stray line or scattered noise.
constexpr double kLeastCover = 0.04;
/// Boxes that overlap this much would get the same verdict.
constexpr double kSameBox = 0.88;
/// A ring with this support needs no rectangle as a rival.
constexpr float kSureRing = 0.7F;

cv::RotatedRect levelled(cv::RotatedRect outline) {
  const float quarter_turns = std::round(outline.angle / 90);
  outline.angle -= 90 * quarter_turns;
  if (static_cast<int>(quarter_turns) % 2 != 0) std::swap(outline.size.width, outline.size.height);
  return outline;
}

cv::Rect2f bounds(const Ellipse& ellipse) {
  const cv::Point2f half(std::hypot(ellipse.long_radius * ellipse.axis.x, ellipse.short_radius * ellipse.axis.y),
                         std::hypot(ellipse.long_radius * ellipse.axis.y, ellipse.short_radius * ellipse.axis.x));
  return {ellipse.centre - half, ellipse.centre + half};
}

/// An ellipse if the group's convex hull is nearer to one than to a rectangle.
Candidate outline_group(const Group& group) {
  std::vector<cv::Point> ends;
  for (std::size_t i = 0; i < group.runs.size(); ++i) {
    const Run& run = group.runs[i];
    if (i == 0 || group.runs[i - 1].y != run.y) ends.insert(ends.end(), {{run.begin, run.y}, {run.begin, run.y + 1}});
    if (i + 1 == group.runs.size() || group.runs[i + 1].y != run.y)
      ends.insert(ends.end(), {{run.end, run.y}, {run.end, run.y + 1}});
  }
  std::vector<cv::Point> hull;
  cv::convexHull(ends, hull);
  const cv::Moments moments = cv::moments(hull);
  const cv::RotatedRect frame = cv::minAreaRect(hull);
  const Ellipse ellipse = ellipse_of(moments);
  float farthest = 0;
  for (const cv::Point& corner : hull) farthest = std::max(farthest, ellipse.level(corner));
  // A rectangle's corners lie at 1.22 on its ellipse of equal moments, and an ellipse fills 0.79 of its frame.
  const auto frame_fit = static_cast<float>(moments.m00 / frame.size.area());
  constexpr float kRoundEnough = 1.1F;
  constexpr float kSquareEnough = 0.88F;
  if (farthest < kRoundEnough && frame_fit < kSquareEnough)
    return {group.box, levelled(ellipse.rotated_rect()), true, 0, 1 / farthest};
  return {group.box, levelled(frame), false, 0, frame_fit};
}

bool worth_a_look(const Group& group) {
  const auto [shorter, longer] = std::minmax(group.box.width, group.box.height);
  return shorter >= kShortestSide && longer <= kLongestAspect * shorter && group.area >= kLeastCover * group.box.area();
}

void add_rings(const cv::Mat& evidence, std::vector<Candidate>& candidates) {
  const cv::Rect2f page({}, cv::Size2f(evidence.size()));
  for (const Ring& ring : find_rings(evidence)) {
    Candidate candidate{bounds(ring.ellipse) & page, levelled(ring.ellipse.rotated_rect()), true, ring.support, 1};
    const cv::Rect2f whole = candidate.box;
    candidates.push_back(candidate);
    // The untraced side may have faded, or the seal may have been pressed over the edge of a sheet.
    candidate.box &= ring.traced;
    if (iou(candidate.box, whole) < 0.8 && std::min(candidate.box.width, candidate.box.height) >= kShortestSide)
      candidates.push_back(candidate);
  }
}

void add_group(const Group& group, std::vector<Candidate>& candidates) {
  if (!worth_a_look(group)) return;
  const bool known = std::ranges::any_of(candidates, [&](const Candidate& other) {
    const double overlap = iou(other.box, cv::Rect2f(group.box));
    if (other.ring_support == 0) return overlap >= kSameBox;
    return other.ring_support >= kSureRing && overlap >= 0.8;
  });
  if (!known) candidates.push_back(outline_group(group));
}

}  // namespace

std::vector<Candidate> find_candidates(const cv::Mat& evidence) {
  std::vector<Candidate> candidates;
  add_rings(evidence, candidates);
  // The middle level first: of two nearly equal boxes, it has the truer edge.
  for (const int level : {kLevels[1], kLevels[0], kLevels[2]}) {
    for (const Group& group : group_marks(evidence, level, kShortestSide)) {
      add_group(group, candidates);
      if (std::min(group.box.width, group.box.height) < 2 * kShortestSide) continue;
      for (const Group& body : trim_limbs(group, kShortestSide)) {
        constexpr double kTrimmed = 0.75;
        if (body.box.area() < kTrimmed * group.box.area()) add_group(body, candidates);
      }
    }
  }
  return candidates;
}

}  // namespace redseal
