#include "training/seal_sampling.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "image/boxes.hpp"
#include "model/perceptrons.hpp"
#include "redseal/model.hpp"
#include "seal/outline.hpp"

namespace redseal::training {
namespace {

/// Candidates that overlap a seal by less than kFits and more than kMisses teach nothing clear.
constexpr double kFits = 0.8;
constexpr double kMisses = 0.62;
/// A seal's best candidate counts from here, since boxes are often drawn loosely.
constexpr double kBestFits = 0.5;
/// Pages with more seals than this count as much as this many.
constexpr float kSealsPerPage = 8;
/// One false find there makes a whole document look sealed.
constexpr float kUnsealedWeight = 2;
constexpr float kSealWeight = 1.3F;

bool outline_suits(Shape found, std::optional<Shape> labelled) {
  return !labelled || labelled == Shape::other || is_elliptic(found) == is_elliptic(*labelled);
}

/// A stroke of "ink" points at a seal without bounding it. The most seal-like candidate around it stands in for a box.
std::vector<Region> scribbled_seals(const Labels& labels, std::vector<Described>& candidates,
                                    const std::function<void(Described&)>& complete) {
  std::vector<Region> seals;
  if (labels.pixels.empty() || labels.rest != Labels::Rest::unknown) return seals;
  std::vector<std::vector<cv::Point>> strokes;
  cv::findContours(labels.pixels == kInk, strokes, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  for (const auto& stroke : strokes) {
    const cv::Rect box = cv::boundingRect(stroke);
    if (mostly_in(box, labels.seals) || mostly_in(box, labels.ignored) || mostly_in(box, seals)) continue;
    const Described* best = nullptr;
    double best_score = -1;
    for (Described& candidate : candidates) {
      if (share_inside(box, candidate.detection.box) < 0.8) continue;
      complete(candidate);
      const double score = Model::builtin().perceptrons().finder.classifier.probability(candidate.features);
      if (score > best_score) std::tie(best, best_score) = std::pair(&candidate, score);
    }
    if (best != nullptr) seals.push_back({best->detection.box, {}, {}});
  }
  return seals;
}

}  // namespace

std::vector<SealSample> sample_seals(const LabelledPage& labelled, const Overview& overview, const Marker& marker,
                                     std::size_t quota) {
  const Labels& labels = labelled.labels;
  std::vector<Described> candidates = glance_at_candidates(overview, marker);
  const auto complete = [&](Described& described) {
    if (described.features.size() == kGlanceFeatures) look_closely(*labelled.page, overview, marker, described);
  };
  std::vector<Region> seals = scribbled_seals(labels, candidates, complete);
  seals.insert(seals.end(), labels.seals.begin(), labels.seals.end());

  std::vector<double> overlap(candidates.size());
  std::vector<bool> fits(candidates.size());
  for (const Region& seal : seals) {
    std::optional<std::size_t> best;
    double best_overlap = kBestFits;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const double both = iou(candidates[i].detection.box, seal.box);
      overlap[i] = std::max(overlap[i], both);
      const bool suits = outline_suits(candidates[i].detection.shape, seal.shape);
      if (suits && both >= kFits) fits[i] = true;
      // Where the annotation names shapes, it is exact enough to insist on a close fit.
      const double merit = seal.shape && both < 0.7 ? 0 : both + (suits ? 0.1 : 0);
      if (both >= kBestFits && merit > best_overlap) std::tie(best, best_overlap) = std::pair(i, merit);
    }
    if (best) fits[*best] = true;
  }

  std::vector<SealSample> samples;
  std::vector<SealSample> others;
  const float weight =
      seals.empty() ? kUnsealedWeight : std::min(1.0F, kSealsPerPage / static_cast<float>(seals.size()));
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const cv::Rect box = candidates[i].detection.box;
    const auto holds = [&](const Region& region) { return iou(box, region.box) > kMisses; };
    if (fits[i]) {
      samples.push_back({std::move(candidates[i]), SealSample::Label::seal, kSealWeight * weight});
    } else if (overlap[i] > kMisses || mostly_in(box, labels.ignored) || std::ranges::any_of(labels.ignored, holds)) {
      continue;
    } else if (labels.rest == Labels::Rest::checked || mostly_in(box, seals) || mostly_in(box, labels.not_seals) ||
               std::ranges::any_of(labels.not_seals, holds)) {
      others.push_back({std::move(candidates[i]), SealSample::Label::not_seal, weight});
    } else if (labels.rest == Labels::Rest::presumed) {
      others.push_back({std::move(candidates[i]), SealSample::Label::unboxed, weight});
    }
  }
  // The largest are the likeliest to be taken for seals; the smallest are mostly letters.
  others.resize(std::min(others.size(), quota));
  std::ranges::move(others, std::back_inserter(samples));
  for (SealSample& sample : samples) complete(sample.described);
  return samples;
}

}  // namespace redseal::training
