#include "seal/groups.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

namespace redseal {
namespace {

/// In overview pixels: from touching strokes to the rows of a borderless stamp and a seal cut up by brush strokes.
constexpr std::array kGaps = {0, 2, 5, 10, 20};
/// Specks this small would chain everything on a noisy page together.
constexpr int kSpeckArea = 3;
/// Joining across a gap only makes sense for a group this many times larger than the gap.
constexpr int kSidesPerGap = 3;
/// A body is at least this share of the group's greatest breadth throughout.
constexpr double kBodyBreadth = 0.55;

std::vector<Run> find_runs(const cv::Mat& evidence, int level) {
  std::vector<Run> runs;
  std::vector<uchar> marks(evidence.cols + 1);
  const int width = evidence.cols;
  uchar* __restrict mark = marks.data();
  for (int y = 0; y < evidence.rows; ++y) {
    const uchar* __restrict row = evidence.ptr(y);
    for (int x = 0; x < width; ++x) mark[x] = row[x] >= static_cast<uchar>(level) ? 1 : 0;
    for (int x = 0; const auto* first = static_cast<const uchar*>(std::memchr(mark + x, 1, width - x));) {
      const int begin = static_cast<int>(first - mark);
      for (x = begin; mark[x] != 0;) ++x;
      runs.push_back({y, begin, x});
    }
  }
  return runs;
}

/// Disjoint sets of runs.
class Links {
 public:
  explicit Links(std::size_t count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0); }

  int root(int run) {
    while (parent_[run] != run) run = parent_[run] = parent_[parent_[run]];
    return run;
  }

  /// Joins the runs that have at most `gap` pixels between them.
  void join(const std::vector<Run>& runs, int gap) {
    if (runs.empty()) return;
    // For each column, the last run seen near it. Anything earlier in reach is already joined to that one.
    std::vector<int> above(std::ranges::max(runs, {}, &Run::end).end + gap + 1, -1);
    for (int i = 0; i < std::ssize(runs); ++i) {
      int joined = -1;
      for (int x = runs[i].begin; x <= runs[i].end + gap; ++x) {
        if (const int other = above[x]; other != joined && other >= 0 && runs[i].y - runs[other].y <= gap + 1) {
          const int a = root(i);
          const int b = root(joined = other);
          parent_[std::max(a, b)] = std::min(a, b);
        }
        above[x] = i;
      }
    }
  }

 private:
  std::vector<int> parent_;
};

cv::Rect box_of(const Run& run) { return {run.begin, run.y, run.end - run.begin, 1}; }

std::vector<Run> without_specks(const std::vector<Run>& runs) {
  Links links(runs.size());
  links.join(runs, 0);
  std::vector<int> area(runs.size());
  for (int i = 0; i < std::ssize(runs); ++i) area[links.root(i)] += runs[i].end - runs[i].begin;
  std::vector<Run> kept;
  for (int i = 0; i < std::ssize(runs); ++i) {
    if (area[links.root(i)] >= kSpeckArea) kept.push_back(runs[i]);
  }
  return kept;
}

/// The part of `group` in `window`; it has no runs if there is none.
Group crop(const Group& group, cv::Rect window) {
  std::vector<Run> runs;
  for (const Run& run : group.runs) {
    if (const cv::Rect part = box_of(run) & window; !part.empty()) runs.push_back({run.y, part.x, part.br().x});
  }
  return Group(std::move(runs));
}

/// The stretches of columns, or of rows, in which `group` is broad.
std::vector<Group> broad_parts(const Group& group, bool columns, int shortest_side) {
  const cv::Rect box = group.box;
  std::vector<cv::Range> spans(columns ? box.width : box.height, cv::Range(0, 0));
  const auto cover = [](cv::Range& span, int from, int to) { span = {span.empty() ? from : span.start, to}; };
  for (const Run& run : group.runs) {
    if (!columns) cover(spans[run.y - box.y], run.begin, run.end);
    for (int x = run.begin; columns && x < run.end; ++x) cover(spans[x - box.x], run.y, run.y + 1);
  }
  // The breadth held over a seal's shortest side, so that one rule across the group does not set it.
  std::vector<int> breadths(spans.size());
  std::ranges::transform(spans, breadths.begin(), &cv::Range::size);
  std::vector<int> sorted = breadths;
  const auto nth = sorted.begin() + std::min<int>(2 * shortest_side, static_cast<int>(sorted.size()) / 2);
  std::ranges::nth_element(sorted, nth, std::greater{});
  const double broad = kBodyBreadth * *nth;

  std::vector<Group> parts;
  const int count = static_cast<int>(breadths.size());
  const int longest_dip = std::max(1, *nth / 8);
  for (int i = 0, first = -1, last = -1; i <= count; ++i) {
    if (i < count && breadths[i] >= broad) {
      if (first < 0) first = i;
      last = i;
    } else if (first >= 0 && (i == count || i - last > longest_dip)) {
      const int length = last - first + 1;
      if (length >= shortest_side) {
        parts.push_back(crop(group, columns ? cv::Rect(box.x + first, box.y, length, box.height)
                                            : cv::Rect(box.x, box.y + first, box.width, length)));
      }
      first = -1;
    }
  }
  return parts;
}

}  // namespace

Group::Group(std::vector<Run> members) : runs(std::move(members)) {
  for (const Run& run : runs) {
    box |= box_of(run);
    area += run.end - run.begin;
  }
}

std::vector<Group> group_marks(const cv::Mat& evidence, int level, int shortest_side) {
  const std::vector<Run> runs = without_specks(find_runs(evidence, level));
  const int count = static_cast<int>(runs.size());
  Links links(count);
  std::vector<Group> groups;
  std::vector<cv::Rect> reported(count);
  for (const int gap : kGaps) {
    links.join(runs, gap);
    std::vector<cv::Rect> boxes(count);
    for (int i = 0; i < count; ++i) boxes[links.root(i)] |= box_of(runs[i]);
    std::vector<std::vector<Run>> members(count);
    for (int i = 0; i < count; ++i) {
      const int root = links.root(i);
      const int side = std::min(boxes[root].width, boxes[root].height);
      if (side >= std::max(shortest_side, kSidesPerGap * gap) && boxes[root] != reported[root])
        members[root].push_back(runs[i]);
    }
    for (int i = 0; i < count; ++i) {
      if (members[i].empty()) continue;
      reported[i] = boxes[i];
      groups.emplace_back(std::move(members[i]));
    }
  }
  return groups;
}

std::vector<Group> trim_limbs(const Group& group, int shortest_side) {
  std::vector<Group> bodies;
  const bool wide = group.box.width > group.box.height;
  for (const Group& part : broad_parts(group, wide, shortest_side)) {
    if (part.runs.empty()) continue;
    for (Group& body : broad_parts(part, !wide, shortest_side)) {
      if (!body.runs.empty()) bodies.push_back(std::move(body));
    }
  }
  return bodies;
}

}  // namespace redseal
