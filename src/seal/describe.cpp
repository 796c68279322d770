#include "seal/describe.hpp"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "image/boxes.hpp"
#include "image/reduce.hpp"
#include "ink/paper.hpp"
#include "seal/candidates.hpp"
#include "seal/ellipse.hpp"
#include "seal/features.hpp"

namespace redseal {
namespace {

/// Slanted photographs flatten round seals this far; oval ones are made flatter.
constexpr double kFlattestRound = 0.83;
/// With less of a frame inked, it is only the bounds of some other shape.
constexpr double kTrueFrame = 0.69;
/// A seal whose box holds less of its outline's box is cut.
constexpr double kWhole = 0.9;

/// Sums of the evidence, so that its mean over any box costs the same.
class InkDensity {
 public:
  explicit InkDensity(const cv::Mat& halved) { cv::integral(halved, sums_, CV_32S); }

  /// Over those parts of `area` that are on the page and not in `hole`.
  double mean(const cv::Rect2f& area, const cv::Rect2f& hole = {}) const {
    const cv::Vec2d rest = sum_and_count(area) - sum_and_count(hole);
    return rest[0] / std::max(rest[1], 1.0);
  }

 private:
  cv::Vec2d sum_and_count(const cv::Rect2f& area) const {
    const cv::Rect cells =
        cv::Rect(cv::Point(area.tl() / 2), cv::Point(area.br() / 2)) & cv::Rect(0, 0, sums_.cols - 1, sums_.rows - 1);
    const cv::Point end = cells.br();
    return cv::Vec2i(sums_(end) - sums_(cells.y, end.x) - (sums_(end.y, cells.x) - sums_(cells.tl())), cells.area());
  }

  cv::Mat_<int> sums_;
};

double flatness(const cv::Size2f& size) {
  return std::min(size.width, size.height) / std::max(size.width, size.height);
}

void add_geometry(const Overview& overview, const Candidate& candidate, Features& features) {
  const cv::Size2f page = overview.bgr.size();
  const cv::Rect2f& box = candidate.box;
  const double side = std::sqrt(candidate.outline.size.area());
  features.add("size_on_page", std::log(side / std::sqrt(page.area())));
  constexpr double kFullDetail = 120;
  features.add("size_in_pixels", std::log(std::min(side * overview.reduction, kFullDetail)));
  features.add("flatness", flatness(candidate.outline.size));
  features.add("elliptic", candidate.elliptic ? 1 : 0);
  features.add("ring_support", candidate.ring_support);
  features.add("hull_fit", candidate.hull_fit);
  const double to_edge = std::min({box.x, box.y, page.width - box.br().x, page.height - box.br().y});
  features.add("clear_of_page_edge", std::min(to_edge / side, 0.3));
}

void add_context(const InkDensity& density, const Candidate& candidate, Features& features) {
  const cv::Rect2f& box = candidate.box;
  const double own = density.mean(box) + 0.5;
  // Areas are given in shares of the box.
  const auto part = [&](float x, float y, float width, float height) {
    return cv::Rect2f(box.x + x * box.width, box.y + y * box.height, width * box.width, height * box.height);
  };
  const auto ink = [&](const cv::Rect2f& area, const cv::Rect2f& hole = {}) {
    return std::sqrt(std::min(density.mean(area, hole) / own, 2.0));
  };
  const double left = ink(part(-1.1F, 0, 1, 1));
  const double right = ink(part(1.1F, 0, 1, 1));
  const double above = ink(part(0, -1.1F, 1, 1));
  const double below = ink(part(0, 1.1F, 1, 1));
  features.add("ink_in_box", std::log(own));
  features.add("ink_beside", std::max(left, right));
  features.add("ink_above_or_below", std::max(above, below));
  features.add("ink_both_sides", std::max(std::min(left, right), std::min(above, below)));
  features.add("ink_around", ink(part(-1.5F, -1.5F, 4, 4), box));
  features.add("ink_adjoining", ink(part(-0.25F, -0.25F, 1.5F, 1.5F), part(-0.06F, -0.06F, 1.12F, 1.12F)));
  features.add("ink_in_centre", ink(part(0.2F, 0.2F, 0.6F, 0.6F)));
  features.add("emptiest_quarter", std::min({ink(part(0, 0, 0.5F, 0.5F)), ink(part(0.5F, 0, 0.5F, 0.5F)),
                                             ink(part(0, 0.5F, 0.5F, 0.5F)), ink(part(0.5F, 0.5F, 0.5F, 0.5F))}));
}

void add_glance(const Overview& overview, const InkDensity& density, const Candidate& candidate, Features& features) {
  features.values.reserve(kGlanceFeatures);
  add_geometry(overview, candidate, features);
  add_context(density, candidate, features);
  CV_Assert(features.values.size() == kGlanceFeatures);
}

void add_close_look(const CloseUp& close_up, bool elliptic, Features& features) {
  add_radial_features(close_up, elliptic, features);
  add_texture_features(close_up, features);
  add_colour_features(close_up, features);
}

Shape shape_of(const Candidate& candidate) {
  if (candidate.elliptic) return flatness(candidate.outline.size) >= kFlattestRound ? Shape::round : Shape::oval;
  return Shape::rect;
}

Detection on_page(const Overview& overview, const Candidate& candidate) {
  const auto scale = static_cast<float>(overview.reduction);
  const cv::RotatedRect& outline = candidate.outline;
  const cv::Rect2f box = candidate.box;
  const cv::Rect2f roomy(box.tl() - cv::Point2f(1, 1), box.br() + cv::Point2f(1, 1));
  const bool cut_ring = candidate.elliptic && share_inside(Ellipse::inside(outline).bounds(), roomy) < kWhole;
  // A crop that the seal fills touches it on opposite sides. Only a full circle shows that nothing is missing.
  constexpr double kFullCircle = 0.93;
  const cv::Size2f page = overview.bgr.size();
  const bool at_edge = (box.x < 1) != (page.width - box.br().x < 1) || (box.y < 1) != (page.height - box.br().y < 1);
  const bool flattened = shape_of(candidate) == Shape::round && flatness(box.size()) < kFullCircle;
  return {cv::Rect(cv::Point(box.tl() * scale), cv::Point(box.br() * scale)),
          shape_of(candidate),
          {outline.center * scale, outline.size * scale, outline.angle},
          0,
          cut_ring || (at_edge && (!candidate.elliptic || flattened))};
}

}  // namespace

std::vector<Described> glance_at_candidates(const Overview& overview, const Marker& marker) {
  const cv::Mat evidence = ink_evidence(overview.bgr, overview.paper, marker);
  const cv::Mat halved = box_reduce(evidence, {2, 2});
  if (halved.empty()) return {};
  std::vector<Candidate> candidates = find_candidates(evidence, halved);
  std::vector<Described> described;
  if (candidates.empty()) return described;
  std::ranges::stable_sort(candidates, std::greater{}, [](const Candidate& candidate) {
    return std::pair(candidate.ring_support >= kSureRing, candidate.box.area());
  });
  const InkDensity density(halved);
  described.reserve(candidates.size());
  for (const Candidate& candidate : candidates) {
    Features features;
    add_glance(overview, density, candidate, features);
    described.push_back({candidate, on_page(overview, candidate), std::move(features.values)});
  }
  return described;
}

void look_closely(const Page& page, const Overview& overview, const Marker& marker, Described& described) {
  Features features{std::move(described.features)};
  features.values.reserve(seal_feature_names().size());
  add_close_look(CloseUp(page, overview, marker, described.candidate), described.candidate.elliptic, features);
  described.features = std::move(features.values);
  static const auto frame = std::ranges::find(seal_feature_names(), "outline_faint") - seal_feature_names().begin();
  if (!described.candidate.elliptic && described.features[frame] < kTrueFrame) described.detection.shape = Shape::other;
}

std::span<const std::string_view> seal_feature_names() {
  static const std::vector<std::string_view> names = [] {
    const MatPage blank(cv::Mat(8, 8, CV_8UC3, cv::Scalar::all(255)));
    const Overview overview(blank);
    const Marker marker{{1, 0, 0}, {std::vector<double>(kMarkerFeatureNames.size()), 0}};
    const Candidate whole{blank.bounds(), {{4, 4}, {8, 8}, 0}};
    std::vector<std::string_view> listed;
    Features features{{}, &listed};
    add_glance(overview, InkDensity(cv::Mat::zeros(8, 8, CV_8U)), whole, features);
    add_close_look(CloseUp(blank, overview, marker, whole), false, features);
    return listed;
  }();
  return names;
}

}  // namespace redseal
