#pragma once

#include <array>
#include <opencv2/core.hpp>

#include "ink/separation.hpp"

namespace redseal {

/// Builds the page beneath a seal from the tiles of its separation.
class Restoration {
 public:
  Restoration(cv::Size region, const SealInk& ink);

  void add(const Separation& tile);
  /// BGR, valid where changed().
  cv::Mat finish();
  /// CV_8UC1, nonzero where ink or its halo was taken out.
  const cv::Mat& changed() const { return inked_; }

 private:
  std::array<int, 256> count_ghost(const cv::Mat& around_print) const;

  SealInk ink_;
  cv::Mat inked_;       ///< From 0 to 255: how fully the ink was taken out.
  cv::Mat edge_;        ///< Nonzero on the edges of strokes.
  cv::Mat near_print_;  ///< From 0 to 255.
  cv::Mat dark_;        ///< What darkness is left, of 255.
  cv::Mat left_;        ///< The page with that darkness,
  cv::Mat paper_;       ///< and without.
};

}  // namespace redseal
