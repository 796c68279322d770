#include "seal/groups.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <numeric>

namespace redseal {
namespace {

/// Marks are joined where they touch on ever coarser grids, up to cells of this side: from the strokes of one
/// character to the rows of a borderless stamp and a seal cut up by brush strokes.
constexpr int kWidestCell = 32;
/// Specks this small would chain everything on a noisy page together.
constexpr int kSpeckArea = 3;
/// Joining on a grid only makes sense for a group this many cells across.
constexpr int kCellsASide = 4;

/// Disjoint sets.
class Links {
 public:
  explicit Links(std::size_t count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0); }

  int root(int member) {
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }

  void join(int a, int b) {
    a = root(a);
    b = root(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<int> parent_;
};

/// A run, and a member of the set that it belongs to.
struct Linked : Run {
  int member;
};

void join_touching(const std::vector<Linked>& runs, Links& links) {
  std::size_t above = 0;
  for (const Linked& run : runs) {
    while (runs[above].y < run.y - 1 || (runs[above].y < run.y && runs[above].end < run.begin)) ++above;
    for (std::size_t i = above; runs[i].y < run.y && runs[i].begin <= run.end; ++i)
      links.join(runs[i].member, run.member);
  }
}

/// The runs on a grid of half the size, with those that meet there joined.
std::vector<Linked> halve(const std::vector<Linked>& runs, Links& links) {
  std::vector<Linked> halved;
  halved.reserve(runs.size());
  for (std::size_t even = 0; even < runs.size();) {
    const int y = runs[even].y / 2;
    std::size_t odd = even;
    while (odd < runs.size() && runs[odd].y == 2 * y) ++odd;
    const std::size_t even_end = odd;
    const auto odd_left = [&] { return odd < runs.size() && runs[odd].y == 2 * y + 1; };
    while (even < even_end || odd_left()) {
      const Linked& run = runs[even < even_end && (!odd_left() || runs[even].begin < runs[odd].begin) ? even++ : odd++];
      const Linked cells{{y, run.begin / 2, (run.end + 1) / 2}, run.member};
      if (halved.empty() || halved.back().y != y || halved.back().end < cells.begin) {
        halved.push_back(cells);
      } else {
        halved.back().end = std::max(halved.back().end, cells.end);
        links.join(halved.back().member, cells.member);
      }
    }
    even = odd;
  }
  return halved;
}

struct Extent {
  void add(const Extent& more) {
    left = std::min(left, more.left);
    top = std::min(top, more.top);
    right = std::max(right, more.right);
    bottom = std::max(bottom, more.bottom);
    area += more.area;
  }
  cv::Rect box() const { return {left, top, right - left, bottom - top}; }

  int left, top, right, bottom, area;
};

/// Numbers the marks of touching runs, leaves out the specks, and returns the extent of each mark.
std::vector<Extent> number_marks(std::vector<Linked>& runs) {
  Links links(runs.size());
  join_touching(runs, links);
  std::vector<Extent> marks;
  for (int i = 0; i < std::ssize(runs); ++i) {
    Linked& run = runs[i];
    const Extent extent{run.begin, run.y, run.end, run.y + 1, run.end - run.begin};
    const int root = links.root(i);
    run.member = root == i ? static_cast<int>(marks.size()) : runs[root].member;
    root == i ? marks.push_back(extent) : marks[run.member].add(extent);
  }
  std::erase_if(runs, [&](const Linked& run) { return marks[run.member].area < kSpeckArea; });
  return marks;
}

}  // namespace

void Group::add(Run run) {
  const int left = runs.empty() ? run.begin : std::min(box.x, run.begin);
  const int top = runs.empty() ? run.y : box.y;
  box = {left, top, std::max(box.x + box.width, run.end) - left, run.y + 1 - top};
  area += run.end - run.begin;
  runs.push_back(run);
}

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
      x = static_cast<int>(static_cast<const uchar*>(std::memchr(first, 0, width + 1 - begin)) - mark);
      runs.push_back({y, begin, x});
    }
  }
  return runs;
}

std::vector<Run> find_runs(const cv::Mat& evidence, int level, const std::vector<Run>& within) {
  std::vector<Run> runs;
  runs.reserve(within.size());
  for (const Run& outer : within) {
    const uchar* row = evidence.ptr(outer.y);
    for (int x = outer.begin; x < outer.end; ++x) {
      const int begin = x;
      while (x < outer.end && row[x] >= level) ++x;
      if (x > begin) runs.push_back({outer.y, begin, x});
    }
  }
  return runs;
}

std::vector<Group> group_marks(const std::vector<Run>& runs, const std::function<bool(cv::Rect, int)>& wanted) {
  std::vector<Linked> marked(runs.size());
  for (int i = 0; i < std::ssize(runs); ++i) marked[i] = {runs[i], i};
  std::vector<Extent> extents = number_marks(marked);
  const int count = static_cast<int>(extents.size());
  Links links(count);
  std::vector<int> offered_area(count);
  std::vector<Group> groups;
  std::vector<Linked> grid;
  for (int cell = 1; cell <= kWidestCell; cell *= 2) {
    if (cell > 1) join_touching(grid = halve(cell == 2 ? marked : grid, links), links);
    for (int i = 0; i < count; ++i) {
      if (extents[i].area == 0 || links.root(i) == i) continue;
      extents[links.root(i)].add(extents[i]);
      extents[i].area = 0;
    }
    const std::size_t known = groups.size();
    std::vector<int> group_of(count, -1);
    for (int i = 0; i < count; ++i) {
      const cv::Rect box = extents[i].box();
      if (extents[i].area == 0) {
        group_of[i] = group_of[links.root(i)];
      } else if (box.area() != offered_area[i] && std::min(box.width, box.height) >= kCellsASide * cell) {
        offered_area[i] = box.area();
        if (!wanted(box, extents[i].area)) continue;
        group_of[i] = static_cast<int>(groups.size());
        groups.emplace_back().runs.reserve(4 * box.height);
      }
    }
    if (groups.size() == known) continue;
    for (const Linked& run : marked) {
      if (group_of[run.member] >= 0) groups[group_of[run.member]].add(run);
    }
  }
  return groups;
}

}  // namespace redseal
