#include "ink/paper.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "vectorised.hpp"

namespace redseal {
namespace {

/// Leaves in the first pixel of each cell the brightest value of each channel. `line` has a spare cell at its end.
REDSEAL_VECTORISED void pool_rows(const cv::Mat& rows, uchar* __restrict line, uchar* __restrict pooled) {
  const int length = rows.cols * 3;
  std::memcpy(line, rows.ptr(0), length);
  for (int y = 1; y < rows.rows; ++y) {
    const uchar* row = rows.ptr(y);
    in_whole_vectors(length, [&](std::ptrdiff_t i) { line[i] = std::max(line[i], row[i]); });
  }
  static_assert(kPaperCell == 4);
  in_whole_vectors(length, [&](std::ptrdiff_t i) {
    pooled[i] = std::max(std::max(line[i], line[i + 3]), std::max(line[i + 6], line[i + 9]));
  });
}

/// Each value becomes the greatest, or the least, of itself and the one `ahead`.
REDSEAL_VECTORISED void fold(uchar* values, std::size_t count, std::size_t ahead, bool greatest) {
  if (greatest) {
#pragma GCC ivdep
    for (std::size_t i = 0; i + ahead < count; ++i) values[i] = std::max(values[i], values[i + ahead]);
  } else {
#pragma GCC ivdep
    for (std::size_t i = 0; i + ahead < count; ++i) values[i] = std::min(values[i], values[i + ahead]);
  }
}

/// Dilates or erodes by a square. Doubling the window takes a few passes, where OpenCV takes one for each cell of it.
cv::Mat sweep(const cv::Mat& cells, int window, bool greatest) {
  const int reach = window / 2;
  cv::Mat padded;
  cv::copyMakeBorder(cells, padded, reach, reach, reach, reach, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  for (const std::size_t stride : {padded.step[0], padded.step[1]}) {
    for (int done = 1; done < window; done += std::min(done, window - done))
      fold(padded.data, padded.total() * 3, std::min(done, window - done) * stride, greatest);
  }
  return padded({{}, cells.size()});
}

}  // namespace

cv::Mat estimate_paper(const cv::Mat& bgr, int widest_mark) {
  cv::Mat paper((bgr.rows + kPaperCell - 1) / kPaperCell, (bgr.cols + kPaperCell - 1) / kPaperCell, CV_8UC3);
  std::vector<uchar> line((bgr.cols + kPaperCell) * 3);
  std::vector<uchar> pooled(line.size());
  for (int y = 0; y < paper.rows; ++y) {
    pool_rows(bgr.rowRange(y * kPaperCell, std::min((y + 1) * kPaperCell, bgr.rows)), line.data(), pooled.data());
    uchar* cells = paper.ptr(y);
    for (int x = 0; x < paper.cols; ++x) std::memcpy(cells + x * 3, &pooled[x * kPaperCell * 3], 3);
  }
  // Eroding by one cell more takes back what pooling spilled over the paper's edge, where a desk would look like ink.
  const int window = (widest_mark / kPaperCell) | 1;
  return sweep(sweep(paper, window, true), window + 2, false);
}

}  // namespace redseal
