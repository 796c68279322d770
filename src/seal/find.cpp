#include "seal/find.hpp"

#include <algorithm>
#include <cmath>

#include "image/boxes.hpp"
#include "seal/describe.hpp"
#include "seal/outline.hpp"
#include "seal/sections.hpp"

namespace redseal {
namespace {

/// Two real seals seldom overlap by more of the smaller one's box.
constexpr double kSameInk = 0.6;
/// A rejected candidate with this share of the needed score is a near miss.
constexpr double kNearMiss = 0.5;
/// What lies in a seal this certain, and is under this share of its area, is one of its details.
constexpr double kCertain = 0.9;
constexpr double kDetail = 0.35;
/// A whole ring this certain needs no rivals.
constexpr double kBeyondDoubt = 0.99;

/// Seals come in company, and one false find makes a page look sealed.
void doubt_lone_seals(std::vector<Detection>& seals, double caution) {
  const auto certain = std::ranges::count_if(seals, [](const Detection& seal) { return seal.score >= kCertain; });
  for (Detection& seal : seals) {
    if (certain == (seal.score >= kCertain ? 1 : 0)) seal.score /= seal.score + (1 - seal.score) * caution;
  }
}

bool are_rivals(const Detection& a, const Detection& b) {
  return std::max(share_inside(a.box, b.box), share_inside(b.box, a.box)) > kSameInk;
}

/// Whether `whole` is rather two likelier seals side by side.
bool is_a_pair(const Detection& whole, const std::vector<Detection>& all) {
  std::vector<const Detection*> parts;
  for (const Detection& part : all) {
    if (part.score < std::min(whole.score, kCertain) || part.box.area() > kSameInk * whole.box.area() ||
        share_inside(part.box, whole.box) < 0.9)
      continue;
    const auto completes = [&](const Detection* other) {
      return !are_rivals(part, *other) && part.box.area() + other->box.area() > kSameInk * whole.box.area();
    };
    if (std::ranges::any_of(parts, completes)) return true;
    parts.push_back(&part);
  }
  return false;
}

/// The candidates that score `least` or more.
std::vector<Detection> judge_candidates(const Page& page, const Overview& overview, const Finder& finder,
                                        double least) {
  std::vector<Detection> scored;
  for (std::size_t marker = 0; marker < finder.markers.size(); ++marker) {
    for (Described& described : glance_at_candidates(overview, finder.markers[marker])) {
      Detection& detection = described.detection;
      detection.marker = marker;
      const auto holds_it = [&](const Detection& larger) {
        if (larger.score >= kBeyondDoubt && is_elliptic(larger.shape) && !larger.partial &&
            are_rivals(detection, larger))
          return true;
        return larger.score >= kCertain && share_inside(detection.box, larger.box) > kSameInk &&
               detection.box.area() < kDetail * larger.box.area();
      };
      if (std::ranges::any_of(scored, holds_it) || !finder.classifier.worth_a_close_look(described.features)) continue;
      look_closely(page, overview, finder.markers[marker], described);
      detection.score = finder.classifier.probability(described.features);
      if (detection.score >= least) scored.push_back(detection);
    }
  }
  return scored;
}

}  // namespace

std::vector<Detection> best_of_rivals(std::vector<Detection> scored) {
  // Part of a seal often looks like a whole one, so the larger of two rivals has a start.
  constexpr double kSizeBonus = 2;
  std::ranges::stable_sort(scored, std::greater{}, [&](const Detection& one) {
    return one.score / std::max(1 - one.score, 1e-9) * std::pow(one.box.area(), one.score >= 0.5 ? kSizeBonus : 0);
  });
  std::vector<Detection> best;
  for (const Detection& next : scored) {
    const auto rival = [&](const Detection& kept) { return are_rivals(next, kept); };
    if (std::ranges::none_of(best, rival) && !is_a_pair(next, scored)) best.push_back(next);
  }
  std::ranges::stable_sort(best, std::greater{}, &Detection::score);
  return best;
}

Findings find_seals(const Page& page, const Finder& finder, double min_score) {
  const double least = kNearMiss * min_score;
  const Overview overview(page);
  bool colour = overview.has_colour();
  std::vector<Detection> scored = colour ? judge_candidates(page, overview, finder, least) : std::vector<Detection>();
  for (const cv::Rect& area : sections_of(page.size())) {
    const Section section(page, area);
    const Overview closer(section);
    if (!closer.has_colour()) continue;
    colour = true;
    for (Detection& found : best_of_rivals(judge_candidates(section, closer, finder, least))) {
      found.box += area.tl();
      found.outline.center += cv::Point2f(area.tl());
      // What the section's edge cuts is whole in the next one.
      const cv::Rect around = grown(found.box, closer.reduction + 1) & page.bounds();
      if ((around & area) == around) scored.push_back(found);
    }
  }
  Findings findings{best_of_rivals(std::move(scored)), false, colour};
  const std::size_t likely = findings.seals.size();
  doubt_lone_seals(findings.seals, finder.classifier.caution);
  std::erase_if(findings.seals, [&](const Detection& seal) { return seal.score < min_score; });
  findings.unsure = findings.seals.size() < likely;
  return findings;
}

}  // namespace redseal
