#include "image/page.hpp"

#include <algorithm>
#include <cmath>

#include "image/reduce.hpp"

namespace redseal {

int overview_reduction(cv::Size page) {
  // An A4 page comes to about 55 dpi. Fewer pixels merge neighbouring small seals; more only cost time.
  constexpr double kOverviewPixels = 300e3;
  const double wanted = std::sqrt(static_cast<double>(page.width) * page.height / kOverviewPixels);
  // The nearest even number by ratio. Halving costs a JPEG none of its colour, so only the smallest pages are spared.
  int reduction = wanted * wanted <= 0.6 ? 1 : 2;
  while (reduction > 1 && wanted * wanted > reduction * (reduction + 2.0)) reduction += 2;
  return std::max(1, std::min(reduction, std::min(page.width, page.height) & ~1));
}

cv::Mat MatPage::read(cv::Rect area, int reduction) const { return box_reduce(bgr_(area), {reduction, reduction}); }

}  // namespace redseal
