#include "ink/paper_rows.hpp"

#include "vectorised.hpp"

namespace redseal {
namespace {

/// This many values are written at once, so a row has as many to spare.
constexpr int kSpare = 16;

/// Goes in straight lines from the middle of each cell to the next.
REDSEAL_VECTORISED void stretch(const cv::Mat& grid, int channel, int width, cv::Mat_<float>& rows) {
  const float per_pixel = static_cast<float>(grid.cols) / width;
  for (int cell = -1, begin = 0; cell < grid.cols; ++cell) {
    const int end = std::min(cvCeil((cell + 1.5F) / per_pixel - 0.5F), width);
    const int left = 3 * std::max(cell, 0) + channel, right = 3 * std::min(cell + 1, grid.cols - 1) + channel;
    for (; begin < end; begin = std::min(begin + kSpare, end)) {
      for (int y = 0; y < grid.rows; ++y) {
        const float from = grid.ptr<float>(y)[left], rise = grid.ptr<float>(y)[right] - from;
        float* out = rows[y] + begin;
#pragma omp simd
        for (int x = 0; x < kSpare; ++x) out[x] = from + rise * ((begin + x + 0.5F) * per_pixel - 0.5F - cell);
      }
    }
  }
}

}  // namespace

PaperRows::PaperRows(const cv::Mat& grid, cv::Size picture)
    : rows_per_pixel_(static_cast<float>(grid.rows) / picture.height) {
  for (int channel = 0; channel < 3; ++channel) {
    channels_[channel].create(grid.rows, static_cast<int>(cv::alignSize(picture.width + kSpare, kSpare)));
    stretch(grid, channel, picture.width, channels_[channel]);
  }
}

}  // namespace redseal
