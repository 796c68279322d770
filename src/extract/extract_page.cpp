#include "extract/extract_page.hpp"

#include <algorithm>

#include "extract/true_size.hpp"
#include "image/units.hpp"
#include "ink/lift.hpp"
#include "ink/separation.hpp"
#include "model/perceptrons.hpp"
#include "seal/cutout.hpp"
#include "seal/outline.hpp"
#include "seal/unwrap.hpp"

namespace redseal {
namespace {

/// JPEG spreads a stroke's colour this many pixels past it.
constexpr int kHalo = 3;

struct LiftedSeal {
  Seal seal;
  cv::Size2d sides;  ///< In pixels, along the seal's own axes.
  float darkness = 0;
  Patch patch;
};

void draw_pictures(const cv::Mat& amount, const cv::RotatedRect& outline, const SealInk& ink,
                   const ExtractOptions& options, Seal& seal) {
  const bool unwrap = options.unwrap && is_elliptic(seal.shape);
  const Upright upright =
      unwrap || options.cutout.straighten ? set_upright(amount, seal.shape, outline, seal.partial) : Upright{};
  const cv::Rect straight = options.cutout.straighten ? tight_box(upright.amount) : cv::Rect();
  seal.image = draw_cutout(straight.empty() ? amount : upright.amount(straight), ink, options.cutout);
  if (unwrap) seal.ring_text = unwrap_ring(upright);
}

/// A tilted or cut seal's box is not its size; its outline is, though less exactly.
cv::Size2d sides_of(const Detection& found, cv::Rect box) {
  constexpr float kLevel = 2;
  const bool boxed = found.shape == Shape::round || std::abs(found.outline.angle) < kLevel;
  return boxed && !found.partial ? cv::Size2d(box.size()) : cv::Size2d(found.outline.size);
}

std::optional<LiftedSeal> lift_seal(const Page& page, const Detection& found, const Perceptrons& model,
                                    const ExtractOptions& options, Wanted wanted) {
  const int slack = outline_slack(found);
  const cv::Rect region = widened_to_whole_vectors(grown(found.box, slack + kHalo), page.bounds());
  const cv::Mat bgr = page.read(region, 1);
  const auto ink = measure_ink(bgr, draw_zone(found, region, 1), model.finder.markers[found.marker]);
  if (!ink) return {};
  Lifted lifted = lift_ink(bgr, *ink, model.pixel, wanted.patches);
  const int margin = margin_of_ink(found, region, lifted.mask);
  const cv::Mat zone = draw_zone(found, region, margin);
  lifted.amount &= zone;
  const cv::Rect box = tight_box(lifted.amount);
  if (box.empty()) return {};

  LiftedSeal result{{}, sides_of(found, box), ink->strong.dark, {}};
  Seal& seal = result.seal;
  seal.box = box + region.tl();
  seal.shape = found.shape;
  seal.score = found.score;
  seal.partial = found.partial;
  seal.ink = ink->colour();
  seal.mask = lifted.mask(box) & zone(box);
  cv::RotatedRect outline = found.outline;
  outline.center -= cv::Point2f(seal.box.tl());
  if (wanted.cutouts) draw_pictures(lifted.amount(box), outline, *ink, options, seal);
  if (wanted.patches)
    result.patch = {region, lifted.beneath, lifted.changed & draw_zone(found, region, margin + kHalo)};
  return result;
}

/// Row by row, where a row is the seals that reach below the middle of its highest one.
void sort_for_reading(std::vector<LiftedSeal>& seals) {
  std::ranges::stable_sort(seals, {}, [](const LiftedSeal& one) { return one.seal.box.y; });
  for (auto row = seals.begin(); row != seals.end();) {
    const int middle = row->seal.box.y + row->seal.box.height / 2;
    const auto end = std::find_if(row, seals.end(), [&](const LiftedSeal& one) { return one.seal.box.y > middle; });
    std::ranges::stable_sort(row, end, {}, [](const LiftedSeal& one) { return one.seal.box.x; });
    row = end;
  }
}

double longer_side(const LiftedSeal& lifted) { return std::max(lifted.sides.width, lifted.sides.height); }

std::optional<Dpi> trusted_dpi(const Page& page, const std::vector<LiftedSeal>& seals, const ExtractOptions& options) {
  if (options.dpi) return Dpi{*options.dpi, DpiSource::option};
  std::vector<double> sides(seals.size());
  std::ranges::transform(seals, sides.begin(), longer_side);
  const std::optional<Dpi> claimed = page.dpi();
  return claimed && plausible_dpi(claimed->value, page.size(), sides) ? claimed : std::nullopt;
}

}  // namespace

Extraction extract_page(const Page& page, const Model& model, const ExtractOptions& options, Wanted wanted) {
  const Findings findings = find_seals(page, model.perceptrons().finder, options.min_score);
  std::vector<LiftedSeal> seals;
  for (const Detection& found : findings.seals) {
    if (auto lifted = lift_seal(page, found, model.perceptrons(), options, wanted)) seals.push_back(std::move(*lifted));
  }
  sort_for_reading(seals);

  const bool unsure = findings.unsure || seals.size() < findings.seals.size();
  Extraction extraction{{1, page.size(), trusted_dpi(page, seals, options), findings.colour, unsure, {}}, {}};
  for (LiftedSeal& lifted : seals) {
    Seal& seal = lifted.seal;
    if (const auto& dpi = extraction.result.dpi) {
      seal.size_mm = lifted.sides * (kMmPerInch / dpi->value);
      seal.image_dpi = dpi->value;
    } else if (options.cutout.seal_mm) {
      seal.image_dpi = longer_side(lifted) * kMmPerInch / *options.cutout.seal_mm;
    }
    extraction.result.seals.push_back(std::move(seal));
  }
  if (wanted.patches) {
    // Where seals overlap, the darker one's patch takes out both inks; the paler one's would leave a ghost.
    std::ranges::stable_sort(seals, {}, &LiftedSeal::darkness);
    for (LiftedSeal& lifted : seals) extraction.patches.push_back(std::move(lifted.patch));
  }
  return extraction;
}

cv::Mat PageResult::mask() const {
  cv::Mat whole = cv::Mat::zeros(size, CV_8U);
  for (const Seal& seal : seals) whole(seal.box) |= seal.mask;
  return whole;
}

}  // namespace redseal
