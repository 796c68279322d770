#include "ink/paper.hpp"

#include <algorithm>
#include <cstring>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "image/vectorised.hpp"

namespace redseal {
namespace {

/// Leaves in the first pixel of each cell the brightest value of each channel. `line` has a spare cell at its end.
REDSEAL_VECTORISED void pool_rows(const cv::Mat& rows, uchar* __restrict line, uchar* __restrict pooled) {
  const int length = rows.cols * 3;
  std::memcpy(line, rows.ptr(0), length);
  for (int y = 1; y < rows.rows; ++y) {
    const uchar* row = rows.ptr(y);
    for (int i = 0; i < length; ++i) line[i] = std::max(line[i], row[i]);
  }
  static_assert(kPaperCell == 4);
  for (int i = 0; i < length; ++i)
    pooled[i] = std::max(std::max(line[i], line[i + 3]), std::max(line[i + 6], line[i + 9]));
}

cv::Mat square(int side) { return cv::Mat::ones(side, side, CV_8U); }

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
  cv::dilate(paper, paper, square(window));
  cv::erode(paper, paper, square(window + 2));
  return paper;
}

}  // namespace redseal
