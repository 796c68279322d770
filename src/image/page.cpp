#include "image/page.hpp"

#include <opencv2/imgproc.hpp>

namespace redseal {

cv::Mat MatPage::read(cv::Rect area, int reduction) const {
  if (reduction == 1) return bgr_(area);
  const cv::Size reduced(area.width / reduction, area.height / reduction);
  cv::Mat result;
  if (!reduced.empty()) cv::resize(bgr_({area.tl(), reduced * reduction}), result, reduced, 0, 0, cv::INTER_AREA);
  return result;
}

}  // namespace redseal
