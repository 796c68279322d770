#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "image/runs.hpp"

namespace redseal {

/// Marks that lie close together.
struct Group {
  /// `runs` is not empty.
  static Group of(std::vector<Run> runs);

  /// For each row of the box, from its first marked column to past its last. A row without marks ends before it starts.
  std::vector<cv::Range> row_spans() const;
  /// The same for each column.
  std::vector<cv::Range> column_spans() const;

  std::vector<Run> runs;  ///< In reading order.
  cv::Rect box;
  int area = 0;
};

}  // namespace redseal
