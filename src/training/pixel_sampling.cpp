#include "training/pixel_sampling.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "image/boxes.hpp"
#include "ink/pixel_model.hpp"

namespace redseal::training {
namespace {

constexpr std::size_t kMostRegions = 12;
/// The middle of a larger seal teaches as much as all of it.
constexpr int kLongestSide = 704;
/// Room around a stroke, for measuring the ink and the paper.
constexpr int kAroundStroke = 48;
/// Pixels far from any ink are taken this seldom.
constexpr float kEasyChance = 0.04F;
/// A stroke broken where print crosses it is a worse fault than one a little too wide there.
constexpr float kCrossingWeight = 1.1F;

/// The seals, and the surroundings of scribbles that lie in none.
std::vector<Region> regions_of(const Labels& labels) {
  std::vector<Region> regions = labels.seals;
  if (labels.pixels.empty() || labels.rest != Labels::Rest::unknown) return regions;
  std::vector<std::vector<cv::Point>> strokes;
  cv::findContours(labels.pixels != kUnknown, strokes, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  for (const auto& stroke : strokes) {
    const cv::Rect box = cv::boundingRect(stroke);
    if (std::ranges::none_of(regions, [&](const Region& known) { return share_inside(box, known.box) > 0.8; }))
      regions.push_back({grown(box, kAroundStroke) & cv::Rect({}, labels.pixels.size()), {}, {}});
  }
  return regions;
}

/// A box says only that its coloured strokes are ink, so it labels the pixels that the separation leaves no doubt of.
PixelLabel label_by_separation(const Separation& tile, int i) {
  const bool under_print = printed(tile.page[0][i]) > 0.3F;
  const float amount = under_print ? (tile.amount[0][i] + tile.carried[0][i]) / 2 : tile.amount[0][i];
  const float doubt = under_print ? 0.25F : 0.08F;
  constexpr float kEdge = 0.44F;
  return amount > kEdge + doubt ? kInk : amount < kEdge - doubt ? kNotInk : kUnknown;
}

class RegionSampler {
 public:
  RegionSampler(const LabelledPage& labelled, const Region& region, bool boxed) : labels_(labelled.labels) {
    const cv::Point middle = (region.box.tl() + region.box.br()) / 2;
    area_ = grown(region.box, 8) & grown({middle, middle}, kLongestSide / 2) & labelled.page->bounds();
    bgr_ = labelled.page->read(area_, 1);
    zone_ = cv::Mat::zeros(area_.size(), CV_8U);
    const cv::Rect box = region.box & area_;
    zone_(box - area_.tl()).setTo(255, region.inside.empty() ? cv::Mat() : region.inside(box - region.box.tl()));
    for (const Region& ignored : labels_.ignored) {
      if (const cv::Rect part = ignored.box & area_; !part.empty()) zone_(part - area_.tl()) = 0;
    }
    given_ = labels_.pixels.empty() ? cv::Mat() : labels_.pixels(area_);
    sealed_ = boxed || cv::countNonZero(given_ == kInk) > 0;
  }

  void sample(std::span<const Marker> markers, std::size_t quota, cv::RNG& random, learn::Samples& samples) const {
    std::optional<SealInk> ink;
    float strongest = 0;
    for (const Marker& marker : markers) {
      const auto seen = measure_ink(bgr_, zone_, marker);
      const float evidence = seen ? evidence_of(cv::Vec3f(seen->colour()) / 255, marker) : 0;
      if (seen && (!ink || evidence > strongest)) std::tie(ink, strongest) = std::pair(seen, evidence);
    }
    if (!ink) return;
    // About half of a seal's pixels are near its ink. Scribbles are few, and each of them is meant.
    const auto chance = [&](int pixels) { return 2 * static_cast<float>(quota) / static_cast<float>(pixels + 1); };
    const float given_chance = chance(given_.empty() ? 0 : cv::countNonZero(given_));
    const float inferred_chance = given_.empty() ? chance(area_.area()) : chance(area_.area()) / 4;
    separate(bgr_, *ink, [&](const Separation& tile) {
      const PixelFeatures features(tile);
      for (int y = tile.core.y; y < tile.core.br().y; ++y) {
        for (int x = tile.core.x; x < tile.core.br().x; ++x) {
          const int i = tile.index(x, y);
          const auto given = static_cast<PixelLabel>(given_.empty() ? 0 : given_.at<uchar>(y, x));
          const float print = printed(tile.page[0][i]);
          const float interest = tile.by_colour[0][i] > 0.02F || print > 0 ? 1 + print : kEasyChance;
          if (zone_.at<uchar>(y, x) == 0 ||
              random.uniform(0.0F, 1.0F) > interest * (given != kUnknown ? given_chance : inferred_chance))
            continue;
          const PixelLabel label = label_of(tile, i, given);
          if (label != kUnknown)
            samples.add(features.at(i), label == kInk, label == kInk && print > 0.5F ? kCrossingWeight : 1);
        }
      }
    });
  }

 private:
  PixelLabel label_of(const Separation& tile, int i, PixelLabel given) const {
    if (sealed_) return given != kUnknown ? given : label_by_separation(tile, i);
    // A header in the seal's colour is no ink, but no pixel of it shows that.
    return label_by_separation(tile, i) == kInk ? kUnknown : given;
  }

  const Labels& labels_;
  bool sealed_;
  cv::Rect area_;
  cv::Mat bgr_;
  cv::Mat zone_;
  cv::Mat given_;
};

}  // namespace

learn::Samples sample_pixels(const LabelledPage& labelled, std::span<const Marker> markers, std::size_t quota,
                             std::uint64_t seed) {
  learn::Samples samples(kPixelFeatures);
  cv::RNG random(seed);
  const std::vector<Region> regions = regions_of(labelled.labels);
  const std::size_t count = std::min(regions.size(), kMostRegions);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t chosen = i * regions.size() / count;
    RegionSampler(labelled, regions[chosen], chosen < labelled.labels.seals.size())
        .sample(markers, quota / count + 1, random, samples);
  }
  return samples;
}

}  // namespace redseal::training
