#include "seal/groups.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>

#include "seal/keep_wanted.hpp"

// The loops over runs have no branches that depend on the page: a wrong guess at one costs more than all the rest of
// a step. They write each value, and count it only if it is wanted.

namespace redseal {
namespace {

/// Marks are joined where they touch on ever coarser grids, up to cells of this side: from the strokes of one
/// character to the rows of a borderless stamp and a seal cut up by brush strokes.
constexpr int kWidestCell = 32;
/// Specks this small would chain everything on a noisy page together.
constexpr int kSpeckArea = 3;
/// Joining on a grid only makes sense for a group this many cells across.
constexpr int kCellsASide = 4;

/// The row in the upper half and the column in the lower, so that places compare in reading order.
using Place = std::int64_t;
constexpr Place kRow = Place{1} << 32;

/// A run, and a member of the set that it belongs to.
struct Linked {
  Place begin;
  Place end;
  int member;
};

struct Pair {
  int a;
  int b;
};

/// Disjoint sets. A set's root is its first member.
class Links {
 public:
  explicit Links(std::size_t count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0); }

  /// Each pair is two runs that touch, in the order of the lower ones.
  void join_runs(std::span<Pair> pairs) {
    // Most runs touch one above, and simply join its set.
    std::size_t further = 0;
    int last = -1;
    for (const Pair pair : pairs) {
      parent_[pair.b] = std::min(parent_[pair.b], parent_[pair.b == last ? pair.b : pair.a]);
      pairs[further] = pair;
      further += pair.b == last ? 1 : 0;
      last = pair.b;
    }
    join(pairs.first(further));
  }

  void join(std::span<const Pair> pairs) {
    for (const Pair pair : pairs) {
      const int a = climb(pair.a), b = climb(pair.b);
      parent_[std::max(a, b)] = std::min(a, b);
    }
    for (int& parent : parent_) parent = parent_[parent];
  }

  int root(int member) const { return parent_[member]; }

 private:
  int climb(int member) {
    member = parent_[parent_[member]];
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }

  std::vector<int> parent_;
};

/// Runs on a grid that can be made coarser.
class Grid {
 public:
  explicit Grid(std::vector<Linked> runs) : runs_(std::move(runs)), pairs_(3 * runs_.size() + 1) {}

  /// The members of the runs that touch, and of those that met in halving.
  std::span<Pair> take_pairs() {
    const Linked *above = runs_.data(), *below = above, *const end = above + runs_.size();
    Pair* pair = pairs_.data() + met_;
    while (below != end) {
      *pair = {above->member, below->member};
      pair += static_cast<int>(above->begin + kRow <= below->end) &
              static_cast<int>(below->begin <= above->end + kRow) & static_cast<int>(above->member != below->member);
      const int ends_first = above->end + kRow < below->end ? 1 : 0;
      above += ends_first;
      below += 1 - ends_first;
    }
    met_ = 0;
    return {pairs_.data(), pair};
  }

  void halve(const Links& links) {
    const std::size_t count = runs_.size();
    rows_.resize(2 * count + 2);
    Linked *even = rows_.data(), *odd = even + count + 1;
    const auto halved = [](Place place) { return place >> 1 & ~(kRow >> 1); };
    for (const Linked& run : runs_) {
      const Place is_odd = run.begin >> 32 & 1;
      even[(odd - even) & -is_odd] = {halved(run.begin), halved(run.end + 1), links.root(run.member)};
      odd += is_odd;
      even += 1 - is_odd;
    }
    even->begin = odd->begin = std::numeric_limits<Place>::max();
    merge(rows_.data(), rows_.data() + count + 1);
  }

 private:
  /// Lays the rows of two lists over each other.
  void merge(const Linked* even, const Linked* odd) {
    Linked* out = runs_.data();
    Pair* pair = pairs_.data();
    Linked open{0, -1, 0};
    std::ptrdiff_t last = -1;
    for (std::size_t left = runs_.size(); left > 0; --left) {
      const std::ptrdiff_t odd_first = odd->begin < even->begin ? 1 : 0;
      const Linked& next = even[(odd - even) & -odd_first];
      odd += odd_first;
      even += 1 - odd_first;
      const Place meets = next.begin <= open.end ? -1 : 0;
      *pair = {open.member, next.member};
      pair += meets & static_cast<int>(open.member != next.member);
      open = {(open.begin & meets) | (next.begin & ~meets), std::max(open.end, next.end), next.member};
      last += 1 + meets;
      out[last] = open;
    }
    runs_.resize(last + 1);
    met_ = pair - pairs_.data();
  }

  std::vector<Linked> runs_;
  std::vector<Linked> rows_;
  std::vector<Pair> pairs_;
  std::size_t met_ = 0;
};

struct Extent {
  void add(const Extent& more) {
    left = std::min(left, more.left);
    top = std::min(top, more.top);
    right = std::max(right, more.right);
    bottom = std::max(bottom, more.bottom);
    area += more.area;
    runs += more.runs;
  }
  cv::Rect box() const { return {left, top, right - left, bottom - top}; }

  int left = std::numeric_limits<int>::max(), top = left, right = 0, bottom = 0, area = 0, runs = 0;
};

/// The sets of runs that touch.
struct Marks {
  explicit Marks(const std::vector<Run>& all) : runs(all), of_run(all.size()) {
    std::iota(of_run.begin(), of_run.end(), 0);
    Links links(runs.size());
    links.join_runs(Grid(linked([](int) { return true; })).take_pairs());
    int count = 0;
    for (int i = 0; i < std::ssize(runs); ++i) {
      of_run[i] = count;
      of_run[i] = of_run[links.root(i)];
      count += links.root(i) == i ? 1 : 0;
    }
    extents.resize(count);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const auto [y, begin, end] = runs[i];
      extents[of_run[i]].add({begin, y, end, y + 1, end - begin, 1});
    }
  }

  template <class Wanted>
  std::vector<Linked> linked(Wanted wanted) const {
    return keep_wanted(runs.size(), [&](std::size_t i) {
      return std::pair(Linked{runs[i].y * kRow + runs[i].begin, runs[i].y * kRow + runs[i].end, of_run[i]},
                       wanted(of_run[i]));
    });
  }

  /// Adds the group of each of `roots`.
  void gather(const Links& links, const std::vector<int>& roots, std::vector<Group>& groups) const {
    Run unwanted{};
    std::vector<Run*> next(extents.size(), &unwanted);
    for (const int root : roots) {
      groups.push_back({std::vector<Run>(extents[root].runs), extents[root].box(), extents[root].area});
      next[root] = groups.back().runs.data();
    }
    for (std::size_t i = 0; i < runs.size(); ++i) {
      Run*& place = next[links.root(of_run[i])];
      *place = runs[i];
      place += place != &unwanted ? 1 : 0;
    }
  }

  const std::vector<Run>& runs;
  std::vector<int> of_run;
  std::vector<Extent> extents;  ///< Of each mark; for the root of a set, of the set.
};

}  // namespace

std::vector<Group> group_marks(const std::vector<Run>& runs, const std::function<bool(cv::Rect, int)>& wanted) {
  Marks marks(runs);
  std::vector<Extent>& extents = marks.extents;
  const auto is_speck = [&](int mark) { return extents[mark].area < kSpeckArea; };
  Grid grid(marks.linked(std::not_fn(is_speck)));
  std::vector<int> roots(extents.size());
  std::iota(roots.begin(), roots.end(), 0);
  std::erase_if(roots, is_speck);

  Links links(extents.size());
  std::vector<int> offered_area(extents.size());
  std::vector<Group> groups;
  for (int cell = 1; cell <= kWidestCell; cell *= 2) {
    if (cell > 1) {
      if (roots.size() < 2) break;
      grid.halve(links);
      links.join(grid.take_pairs());
      std::erase_if(roots, [&](int mark) {
        if (links.root(mark) != mark) extents[links.root(mark)].add(extents[mark]);
        return links.root(mark) != mark;
      });
    }
    std::vector<int> chosen;
    for (const int root : roots) {
      const cv::Rect box = extents[root].box();
      if (std::min(box.width, box.height) < kCellsASide * cell || box.area() == offered_area[root]) continue;
      offered_area[root] = box.area();
      if (wanted(box, extents[root].area)) chosen.push_back(root);
    }
    if (!chosen.empty()) marks.gather(links, chosen, groups);
  }
  return groups;
}

}  // namespace redseal
