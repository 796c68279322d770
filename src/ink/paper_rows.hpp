#pragma once

#include <algorithm>
#include <array>
#include <opencv2/core.hpp>

namespace redseal {

/// A coarse grid of paper colours, stretched over a picture.
class PaperRows {
 public:
  /// The paper along part of a row.
  struct Row {
    float operator()(int channel, std::ptrdiff_t x) const {
      return upper[channel][x] + (lower[channel][x] - upper[channel][x]) * share;
    }

    std::array<const float*, 3> upper, lower;
    float share;
  };

  /// `grid` is CV_32FC3.
  PaperRows(const cv::Mat& grid, cv::Size picture);

  Row from(int x, int y) const {
    const int last = channels_[0].rows - 1;
    const float at = std::clamp<float>((y + 0.5F) * rows_per_pixel_ - 0.5F, 0, last);
    const auto above = static_cast<int>(at);
    const auto row = [&](int number) {
      return std::array{channels_[0][number] + x, channels_[1][number] + x, channels_[2][number] + x};
    };
    return {row(above), row(std::min(above + 1, last)), at - static_cast<float>(above)};
  }

 private:
  std::array<cv::Mat_<float>, 3> channels_;  ///< As wide as the picture.
  float rows_per_pixel_;
};

}  // namespace redseal
