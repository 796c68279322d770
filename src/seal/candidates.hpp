#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace redseal {

/// A ring with this support needs no rectangle as a rival.
constexpr float kSureRing = 0.7F;

/// Something that might be a seal, in overview pixels.
struct Candidate {
  cv::Rect2f box;
  cv::RotatedRect outline;  ///< Turned by at most 45°. It reaches past `box` where the seal is cut.
  bool elliptic = false;
  float ring_support = 0;  ///< The share of the outline that a traced ring follows.
  float hull_fit = 0;      ///< How closely the ink's convex hull and the outline agree in area, up to 1.
};

/// Many overlapping guesses, for the seal classifier to choose from. `halved` is `evidence` at half the size.
std::vector<Candidate> find_candidates(const cv::Mat& evidence, const cv::Mat& halved);

}  // namespace redseal
