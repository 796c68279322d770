#include "seal/group.hpp"

#include <algorithm>

#include "vectorised.hpp"

namespace redseal {
namespace {

/// Columns are taken in whole blocks, so that a short run costs one step and no branch.
constexpr int kBlock = 32;

REDSEAL_VECTORISED void cover_columns(const std::vector<Run>& runs, int left, int* __restrict tops,
                                      int* __restrict bottoms) {
  for (const Run& run : runs) {
    const int y = run.y, begin = run.begin - left, end = run.end - left;
    for (int block = begin & -kBlock; block < end; block += kBlock) {
      int *top = tops + block, *bottom = bottoms + block;
#pragma omp simd
      for (int i = 0; i < kBlock; ++i) {
        const int outside = ((block + i - begin) | (end - 1 - block - i)) >> 31;
        const int highest = y | (outside & 0x7fffffff), lowest = (y + 1) & ~outside;
        top[i] = highest < top[i] ? highest : top[i];
        bottom[i] = lowest > bottom[i] ? lowest : bottom[i];
      }
    }
  }
}

}  // namespace

Group Group::of(std::vector<Run> runs) {
  int left = runs.front().begin, right = left, area = 0;
  for (const Run& run : runs) {
    left = std::min(left, run.begin);
    right = std::max(right, run.end);
    area += run.end - run.begin;
  }
  const cv::Rect box(cv::Point(left, runs.front().y), cv::Point(right, runs.back().y + 1));
  return {std::move(runs), box, area};
}

std::vector<cv::Range> Group::row_spans() const {
  std::vector<cv::Range> spans(box.height, cv::Range(box.br().x, box.x));
  cv::Range* first = spans.data();
  const int top = box.y;
  for (const Run& run : runs) first[run.y - top].end = run.end;
  std::for_each(runs.rbegin(), runs.rend(), [&](const Run& run) { first[run.y - top].start = run.begin; });
  return spans;
}

std::vector<cv::Range> Group::column_spans() const {
  std::vector<int> tops(box.width + kBlock, box.br().y);
  std::vector<int> bottoms(tops.size(), box.y);
  cover_columns(runs, box.x, tops.data(), bottoms.data());
  std::vector<cv::Range> spans(box.width);
  for (int x = 0; x < box.width; ++x) spans[x] = {tops[x], bottoms[x]};
  return spans;
}

}  // namespace redseal
