#include "extract/true_size.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "image/units.hpp"

namespace redseal {
namespace {

/// In millimetres: A3 to A5, Japanese B4 and B5, ISO B5, Chinese 16K, Letter, Legal, folio and Tabloid.
constexpr std::array<std::array<double, 2>, 11> kSheets = {{{297, 420},
                                                            {210, 297},
                                                            {148, 210},
                                                            {257, 364},
                                                            {182, 257},
                                                            {176, 250},
                                                            {195, 270},
                                                            {216, 279},
                                                            {216, 356},
                                                            {216, 330},
                                                            {279, 432}}};
constexpr double kTrimmed = 0.045;
/// Scanners start here; lower figures are the defaults of screens and cameras.
constexpr double kLowestScan = 100;

bool between(double value, double least, double most) { return value >= least && value <= most; }

}  // namespace

bool plausible_dpi(double dpi, cv::Size page, std::span<const double> seal_sides) {
  const double mm = kMmPerInch / dpi;
  const double shorter = std::min(page.width, page.height) * mm;
  const double longer = std::max(page.width, page.height) * mm;
  const double seal = seal_sides.empty() ? 0 : std::ranges::max(seal_sides) * mm;
  const auto fits = [&](const std::array<double, 2>& sheet) {
    return std::abs(shorter / sheet[0] - 1) < kTrimmed && std::abs(longer / sheet[1] - 1) < kTrimmed;
  };
  if (std::ranges::any_of(kSheets, fits)) return seal_sides.empty() || between(seal, 5, 110);
  if (dpi < kLowestScan || !between(longer, 20, 1300)) return false;
  if (seal_sides.empty()) return longer >= 60;
  // The proportions of a sheet or a photograph at another size mean a resized picture, unless an office seal of the
  // usual size bears the figure out.
  return between(longer / shorter, 1.28, 1.52) ? between(seal, 28, 60) : between(seal, 8, 80);
}

}  // namespace redseal
