#pragma once

#include <array>
#include <cmath>
#include <opencv2/core.hpp>
#include <string_view>

#include "learn/perceptron.hpp"

namespace redseal {

/// A colour relative to its paper, split into darkness and two parts of chroma.
struct Tint {
  float along;   ///< Toward the ink's hue.
  float across;  ///< At right angles to it.
  float dark;
};

/// Turns colours relative to paper into tints, for one ink.
class TintAxes {
 public:
  /// `ink` is the ink's colour relative to paper.
  explicit TintAxes(cv::Vec3f ink);

  Tint operator()(float blue, float green, float red) const {
    return {along_[0] * blue + along_[1] * green + along_[2] * red,
            across_[0] * blue + across_[1] * green + across_[2] * red, 1 - (blue + green + red) * (1.0F / 3)};
  }

 private:
  cv::Vec3f along_;
  cv::Vec3f across_;
};

/// The magnitudes let a linear separator enclose a wedge of hues.
constexpr std::array<std::string_view, 5> kMarkerFeatureNames = {"along_ink", "against_ink", "across_ink",
                                                                 "across_ink_magnitude", "darkness"};

inline std::array<float, kMarkerFeatureNames.size()> marker_features(Tint tint) {
  return {std::max(tint.along, 0.0F), std::max(-tint.along, 0.0F), tint.across, std::abs(tint.across),
          std::max(tint.dark, 0.0F)};
}

/// The pixel perceptron for whole pages. It knows nothing yet of a seal's own strength, so it marks the faintest ink.
struct Marker {
  cv::Vec3f ink;  ///< Relative to paper.
  learn::Linear linear;
};

/// The evidence at the marker's decision boundary.
constexpr int kMarked = 8;

/// Paper darker than this is taken as this, or dividing by it would turn noise into colour.
constexpr float kDarkestPaper = 48;

/// w·x for each pixel as CV_8UC1, scaled so that the marker says "ink" from kMarked up. `paper` is from
/// estimate_paper(bgr).
cv::Mat ink_evidence(const cv::Mat& bgr, const cv::Mat& paper, const Marker& marker);

/// Turns a tint into evidence.
class EvidenceScale {
 public:
  explicit EvidenceScale(const Marker& marker);

  float operator()(Tint tint) const {
    const auto x = marker_features(tint);
    return weights_[0] * x[0] + weights_[1] * x[1] + weights_[2] * x[2] + weights_[3] * x[3] + weights_[4] * x[4];
  }

 private:
  std::array<float, kMarkerFeatureNames.size()> weights_{};
};

/// For one colour, relative to its paper.
inline float evidence_of(cv::Vec3f colour, const Marker& marker) {
  return EvidenceScale(marker)(TintAxes(marker.ink)(colour[0], colour[1], colour[2]));
}

}  // namespace redseal
