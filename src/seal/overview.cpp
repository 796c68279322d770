#include "seal/overview.hpp"

#include <algorithm>
#include <cmath>

#include "ink/paper.hpp"
#include "vectorised.hpp"

namespace redseal {
namespace {

/// An A4 page comes to about 55 dpi. Fewer pixels merge neighbouring small seals; more only cost time.
constexpr double kOverviewPixels = 300e3;
/// As a share of the page's mean side. Less hollows out solid seals; more takes shadows' tints for ink.
constexpr double kWidestMark = 0.11;
/// Channels of a grey page differ by no more than rounding and colour profiles leave.
constexpr int kGreySpread = 3;

int reduction_for(cv::Size page) {
  const double wanted = std::sqrt(static_cast<double>(page.width) * page.height / kOverviewPixels);
  // The nearest even number by ratio. Halving costs a JPEG none of its colour, so only the smallest pages are spared.
  int reduction = wanted * wanted <= 0.6 ? 1 : 2;
  while (reduction > 1 && wanted * wanted > reduction * (reduction + 2.0)) reduction += 2;
  return std::max(1, std::min(reduction, std::min(page.width, page.height) & ~1));
}

REDSEAL_VECTORISED int widest_spread(const uchar* bgr, int width) {
  uchar widest = 0;
  for (int x = 0; x < width; ++x) {
    const uchar high = std::max(std::max(bgr[3 * x], bgr[3 * x + 1]), bgr[3 * x + 2]);
    const uchar low = std::min(std::min(bgr[3 * x], bgr[3 * x + 1]), bgr[3 * x + 2]);
    widest = std::max(widest, static_cast<uchar>(high - low));
  }
  return widest;
}

}  // namespace

Overview::Overview(const Page& page)
    : reduction(reduction_for(page.size())),
      bgr(page.read(page.bounds(), reduction)),
      paper(estimate_paper(bgr, static_cast<int>(kWidestMark * std::sqrt(bgr.total())))) {}

bool Overview::has_colour() const {
  for (int y = 0; y < bgr.rows; ++y) {
    if (widest_spread(bgr.ptr(y), bgr.cols) > kGreySpread) return true;
  }
  return false;
}

}  // namespace redseal
