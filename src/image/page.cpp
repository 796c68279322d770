#include "image/page.hpp"

#include "image/reduce.hpp"

namespace redseal {

cv::Mat MatPage::read(cv::Rect area, int reduction) const { return box_reduce(bgr_(area), {reduction, reduction}); }

}  // namespace redseal
