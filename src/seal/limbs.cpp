#include "seal/limbs.hpp"

#include <algorithm>

namespace redseal {
namespace {

/// A body is at least this share of the group's greatest breadth throughout.
constexpr double kBodyBreadth = 0.55;

/// The part of `group` in `window`; it has no runs if there is none.
Group crop(const Group& group, cv::Rect window) {
  Group part;
  part.runs.reserve(group.runs.size());
  for (const Run& run : group.runs) {
    const Run cut{run.y, std::max(run.begin, window.x), std::min(run.end, window.br().x)};
    if (cut.begin < cut.end && run.y >= window.y && run.y < window.br().y) part.add(cut);
  }
  return part;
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
