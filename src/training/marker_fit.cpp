#include "training/marker_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ink/paper.hpp"
#include "redseal/error.hpp"
#include "seal/find.hpp"
#include "training/ink_truth.hpp"

namespace redseal::training {
namespace {

/// Tints are a few hundredths near the boundary, and the bias learns in steps of 1.
constexpr double kFeatureGain = 25;
/// Of this many random pixels the most colourful is kept, since plain paper and black print teach little.
constexpr int kDrawsPerColourful = 60;

cv::Vec3f relative(const Overview& overview, cv::Vec3b pixel, cv::Point at) {
  const cv::Vec3b paper = overview.paper.at<cv::Vec3b>(std::min(at.y / kPaperCell, overview.paper.rows - 1),
                                                       std::min(at.x / kPaperCell, overview.paper.cols - 1));
  const auto channel = [&](int c) { return pixel[c] / std::max<float>(paper[c], kDarkestPaper); };
  return {channel(0), channel(1), channel(2)};
}

cv::Vec3f chroma(cv::Vec3f colour) { return colour - cv::Vec3f::all((colour[0] + colour[1] + colour[2]) / 3); }

/// `count` of the pixels of `bgr` that are `chosen`. The top left one lies at `origin` in the overview.
std::vector<cv::Vec3f> draw(const Overview& overview, const cv::Mat& bgr, cv::Point origin, const cv::Mat& chosen,
                            std::size_t count, cv::RNG& random) {
  std::vector<cv::Point> points;
  cv::findNonZero(chosen, points);
  std::vector<cv::Vec3f> colours;
  while (!points.empty() && colours.size() < count) {
    const cv::Point at = points[random.uniform(0, static_cast<int>(points.size()))];
    colours.push_back(relative(overview, bgr.at<cv::Vec3b>(at), origin + at));
  }
  return colours;
}

void sample_rest(const Labels& labels, const Overview& overview, std::size_t count, cv::RNG& random,
                 std::vector<cv::Vec3f>& others) {
  const auto pick = [&] {
    return cv::Point(random.uniform(0, overview.bgr.cols), random.uniform(0, overview.bgr.rows));
  };
  const auto colour = [&](cv::Point at) { return relative(overview, overview.bgr.at<cv::Vec3b>(at), at); };
  for (std::size_t i = 0; i < count; ++i) {
    cv::Point at = pick();
    for (int draws = i % 4 == 0 ? kDrawsPerColourful : 0; draws > 0; --draws) {
      if (const cv::Point other = pick(); cv::norm(chroma(colour(other))) > cv::norm(chroma(colour(at)))) at = other;
    }
    const auto holds = [&](const Region& region) { return region.box.contains(at * overview.reduction); };
    if (std::ranges::none_of(labels.seals, holds) && std::ranges::none_of(labels.ignored, holds))
      others.push_back(colour(at));
  }
}

float hue(Tint tint) { return std::atan2(tint.across, tint.along); }

bool sees(const Marker& marker, const std::vector<cv::Vec3f>& seal) {
  return 2 * std::ranges::count_if(seal, [&](cv::Vec3f colour) { return evidence_of(colour, marker) >= kMarked; }) >=
         std::ssize(seal);
}

Marker fit_marker(const std::vector<cv::Vec3f>& inks, const std::vector<cv::Vec3f>& others, Form form,
                  const LearnerOptions& options) {
  const cv::Scalar mean = cv::mean(inks);
  Marker marker{cv::Vec3d(mean[0], mean[1], mean[2]), {}};
  const TintAxes axes(marker.ink);
  const auto tint = [&](cv::Vec3f colour) { return axes(colour[0], colour[1], colour[2]); };

  cv::RNG random(options.seed);
  // Headers and pen in the ink's own hues are for the seal classifier to turn down. Here they would only be noise.
  constexpr int kHues = 48;
  constexpr double kCommonHue = 0.025;
  constexpr double kClearColour = 0.05;
  const auto hue_bin = [&](cv::Vec3f colour) {
    return static_cast<int>((hue(tint(colour)) / CV_PI + 1) / 2 * kHues) % kHues;
  };
  std::array<double, kHues> ink_hues{};
  for (const cv::Vec3f& ink : inks) ink_hues[hue_bin(ink)] += 1.0 / static_cast<double>(inks.size());

  learn::Samples samples(kMarkerFeatureNames.size());
  const auto add = [&](cv::Vec3f colour, bool ink) {
    auto features = marker_features(tint(colour));
    for (float& feature : features) feature *= kFeatureGain;
    samples.add(features, ink);
  };
  for (const cv::Vec3f& ink : inks) {
    // Thin strokes and worn edges are paler than the pixels that a label is sure of.
    const float strength = random.uniform(0.25F, 1.0F);
    // Light and paper turn an ink's hue a little.
    constexpr double kHueSpread = 0.2;
    const cv::Vec3f turned = ink + chroma(ink).cross(cv::normalize(cv::Vec3f::all(1))) * random.gaussian(kHueSpread);
    add(turned * strength + cv::Vec3f::all(1 - strength), true);
  }
  for (const cv::Vec3f& other : others) {
    if (cv::norm(chroma(other)) < kClearColour || ink_hues[hue_bin(other)] < kCommonHue) add(other, false);
  }
  marker.linear = learn::train_linear(samples, form, options).separator;
  for (double& weight : marker.linear.weights) weight *= kFeatureGain;
  return marker;
}

}  // namespace

MarkerSamples sample_marker(const LabelledPage& labelled, const Overview& overview, std::size_t quota,
                            std::uint64_t seed) {
  constexpr std::size_t kMostSeals = 12;
  const Labels& labels = labelled.labels;
  cv::RNG random(seed);
  MarkerSamples samples;
  const std::size_t seals = std::min(labels.seals.size(), kMostSeals);
  for (std::size_t i = 0; i < seals; ++i) {
    const Region& region = labels.seals[i * labels.seals.size() / seals];
    const cv::Mat bgr = labelled.page->read(region.box, overview.reduction);
    if (bgr.empty()) continue;
    samples.seals.push_back(draw(overview, bgr, region.box.tl() / overview.reduction,
                                 clear_ink(labels, region, bgr, overview.reduction), quota / 2 / seals + 1, random));
  }
  if (labels.rest != Labels::Rest::unknown) {
    sample_rest(labels, overview, quota / 2, random, samples.others);
  } else if (!labels.pixels.empty()) {
    const int step = overview.reduction;
    cv::Mat_<uchar> scribbles(overview.bgr.size());
    for (int y = 0; y < scribbles.rows; ++y) {
      for (int x = 0; x < scribbles.cols; ++x)
        scribbles(y, x) = labels.pixels.at<uchar>(y * step + step / 2, x * step + step / 2);
    }
    samples.seals.push_back(draw(overview, overview.bgr, {}, scribbles == kInk, quota / 2, random));
    samples.others = draw(overview, overview.bgr, {}, scribbles == kNotInk, quota / 2, random);
  }
  // Paper is never ink, whatever else is unknown.
  samples.others.emplace_back(1, 1, 1);
  std::erase_if(samples.seals, [](const auto& colours) { return colours.empty(); });
  return samples;
}

LearnerOptions marker_learner_defaults() { return {.variant = Variant::margin, .epochs = 30, .margin_cap = 0.02}; }

std::vector<Marker> add_markers(std::vector<Marker> markers, std::span<const MarkerSamples> pages, Form form,
                                const LearnerOptions& options) {
  constexpr double kUnseenShare = 0.1;
  std::vector<const std::vector<cv::Vec3f>*> unseen;
  std::vector<cv::Vec3f> others;
  for (const MarkerSamples& page : pages) {
    for (const auto& seal : page.seals) unseen.push_back(&seal);
    others.insert(others.end(), page.others.begin(), page.others.end());
  }
  if (unseen.empty() && markers.empty()) throw Error("the annotations hold no coloured ink");
  const double few = kUnseenShare * static_cast<double>(unseen.size());
  const auto drop_seen = [&](const Marker& marker) {
    return std::erase_if(unseen, [&](const auto* seal) { return sees(marker, *seal); });
  };
  for (const Marker& marker : markers) drop_seen(marker);
  while (static_cast<double>(unseen.size()) > few) {
    if (markers.size() == kMostMarkers) throw Error(fmt::format("a model holds at most {} inks", kMostMarkers));
    std::vector<cv::Vec3f> inks;
    for (const auto* seal : unseen) inks.insert(inks.end(), seal->begin(), seal->end());
    Marker marker = fit_marker(inks, others, form, options);
    if (drop_seen(marker) == 0 && !markers.empty()) break;
    markers.push_back(std::move(marker));
  }
  return markers;
}

}  // namespace redseal::training
