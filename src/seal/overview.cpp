#include "seal/overview.hpp"

#include <algorithm>
#include <cmath>

#include "ink/paper.hpp"
#include "vectorised.hpp"

namespace redseal {
namespace {

/// As a share of the page's mean side. Less hollows out solid seals; more takes shadows' tints for ink.
constexpr double kWidestMark = 0.11;
/// Channels of a grey page differ by no more than rounding and colour profiles leave.
constexpr int kGreySpread = 3;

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
    : reduction(overview_reduction(page.size())),
      bgr(page.read(page.bounds(), reduction)),
      paper(estimate_paper(bgr, static_cast<int>(kWidestMark * std::sqrt(bgr.total())))) {}

bool Overview::has_colour() const {
  for (int y = 0; y < bgr.rows; ++y) {
    if (widest_spread(bgr.ptr(y), bgr.cols) > kGreySpread) return true;
  }
  return false;
}

}  // namespace redseal
