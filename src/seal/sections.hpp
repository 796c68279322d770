#pragma once

#include <vector>

#include "image/page.hpp"

namespace redseal {

/// Part of a page, as a page.
class Section final : public Page {
 public:
  Section(const Page& page, cv::Rect area) : page_(page), area_(area) {}

  cv::Size size() const override { return area_.size(); }
  std::optional<Dpi> dpi() const override { return page_.dpi(); }
  cv::Mat read(cv::Rect area, int reduction) const override { return page_.read(area + area_.tl(), reduction); }

 private:
  const Page& page_;
  cv::Rect area_;
};

/// Seals are too small for the overview of a poster, a drawing or a long scroll, so these overlapping areas are also
/// searched. An ordinary page has none.
std::vector<cv::Rect> sections_of(cv::Size page);

}  // namespace redseal
