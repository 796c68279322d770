#include "seal/limbs.hpp"

#include <algorithm>
#include <iterator>
#include <span>

#include "seal/keep_wanted.hpp"

namespace redseal {
namespace {

/// A body is at least this share of the group's greatest breadth throughout.
constexpr double kBodyBreadth = 0.55;

/// The runs of `group` that lie in `window`.
std::vector<Run> crop(const Group& group, cv::Rect window) {
  const auto row = [&](int y) { return std::ranges::lower_bound(group.runs, y, {}, &Run::y); };
  const std::span<const Run> rows(row(window.y), row(window.br().y));
  return keep_wanted(rows.size(), [&](std::size_t i) {
    const Run cut{rows[i].y, std::max(rows[i].begin, window.x), std::min(rows[i].end, window.br().x)};
    return std::pair(cut, cut.begin < cut.end);
  });
}

/// The greatest value that more than `rank` of `values` reach. None is above `most`.
int nth_greatest(const std::vector<int>& values, int rank, int most) {
  std::vector<int> counts(most + 1);
  for (const int value : values) ++counts[value];
  while ((rank -= counts[most]) >= 0) --most;
  return most;
}

/// The stretches of columns, or of rows, in which `group` is broad.
std::vector<Group> broad_parts(const Group& group, bool columns, int shortest_side) {
  const cv::Rect box = group.box;
  const std::vector<cv::Range> spans = columns ? group.column_spans() : group.row_spans();
  std::vector<int> breadths(spans.size());
  std::ranges::transform(spans, breadths.begin(), [](cv::Range span) { return std::max(span.size(), 0); });
  const int count = static_cast<int>(breadths.size());
  // The breadth held over a seal's shortest side, so that one rule across the group does not set it.
  const int held = nth_greatest(breadths, std::min(2 * shortest_side, count / 2), columns ? box.height : box.width);
  const double broad = kBodyBreadth * held;

  std::vector<Group> parts;
  const int longest_dip = std::max(1, held / 8);
  for (int i = 0, first = -1, last = -1; i <= count; ++i) {
    if (i < count && breadths[i] >= broad) {
      if (first < 0) first = i;
      last = i;
    } else if (first >= 0 && (i == count || i - last > longest_dip)) {
      const int length = last - first + 1;
      if (length >= shortest_side) {
        std::vector<Run> runs = crop(group, columns ? cv::Rect(box.x + first, box.y, length, box.height)
                                                    : cv::Rect(box.x, box.y + first, box.width, length));
        if (!runs.empty()) parts.push_back(Group::of(std::move(runs)));
      }
      first = -1;
    }
  }
  return parts;
}

}  // namespace

std::vector<Group> trim_limbs(const Group& group, int shortest_side) {
  std::vector<Group> bodies;
  const bool wide = group.box.width > group.box.height;
  for (const Group& part : broad_parts(group, wide, shortest_side)) {
    std::ranges::move(broad_parts(part, !wide, shortest_side), std::back_inserter(bodies));
  }
  return bodies;
}

}  // namespace redseal
