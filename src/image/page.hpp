#pragma once

#include <opencv2/core.hpp>
#include <optional>

#include "redseal/seal.hpp"

namespace redseal {

/// An upright sRGB page, read as a reduced overview and as regions. Safe to read from several threads.
class Page {
 public:
  virtual ~Page() = default;

  virtual cv::Size size() const = 0;
  /// What the file claims, plausible or not.
  virtual std::optional<Dpi> dpi() const = 0;
  /// `area` as BGR, each pixel the mean of a `reduction`-sided square; a remainder at the right or the bottom is
  /// dropped. `reduction` is 1 or even. The result may share the page's memory, so callers do not write to it.
  virtual cv::Mat read(cv::Rect area, int reduction) const = 0;

  cv::Rect bounds() const { return {{}, size()}; }
};

/// The reduction at which a page is first read whole.
int overview_reduction(cv::Size page);

/// A page whose BGR pixels are in memory.
class MatPage final : public Page {
 public:
  explicit MatPage(cv::Mat bgr, std::optional<Dpi> dpi = {}) : bgr_(std::move(bgr)), dpi_(dpi) {}

  cv::Size size() const override { return bgr_.size(); }
  std::optional<Dpi> dpi() const override { return dpi_; }
  cv::Mat read(cv::Rect area, int reduction) const override;

 private:
  cv::Mat bgr_;
  std::optional<Dpi> dpi_;
};

/// Part of a page as it was before sealing. Patches may overlap; a later one wins where it is `changed`.
struct Patch {
  cv::Rect area;
  cv::Mat pixels;   ///< BGR, of the area's size.
  cv::Mat changed;  ///< CV_8UC1, nonzero where `pixels` replace the page's.
};

}  // namespace redseal
