#include <cmath>
#include <opencv2/imgproc.hpp>

#include "seal/close_up_sums.hpp"
#include "seal/features.hpp"
#include "vectorised.hpp"

namespace redseal {
namespace {

constexpr int kSide = CloseUp::kSide;
constexpr int kMargin = kSide / 2 - CloseUp::kRadius;

REDSEAL_VECTORISED void add_strokes(const float* ink, const float* inside, Features& features) {
  const double area = sum_within([&](int i) { return inside[i]; });
  const double amount = sum_within([&](int i) { return ink[i] * inside[i]; });
  const auto dx = [&](int i) { return (ink[i + 1] - ink[i - 1]) * inside[i]; };
  const auto dy = [&](int i) { return (ink[i + kSide] - ink[i - kSide]) * inside[i]; };
  const double edge = sum_within([&](int i) { return std::sqrt(dx(i) * dx(i) + dy(i) * dy(i)); });
  const double xx = sum_within([&](int i) { return dx(i) * dx(i); });
  const double yy = sum_within([&](int i) { return dy(i) * dy(i); });
  const double xy = sum_within([&](int i) { return dx(i) * dy(i); });
  const double diagonal = sum_within([&](int i) { return std::abs(dx(i) * dy(i)); });
  features.add("cover", ratio(amount, area));
  features.add("half_tones", ratio(sum_within([&](int i) { return ink[i] * (1 - ink[i]) * inside[i]; }), amount));
  features.add("edge_density", ratio(edge, area));
  features.add("stroke_width", std::log(ratio(amount + 1, edge + 1)));
  features.add("edge_sharpness", ratio(xx + yy, edge));
  features.add("one_direction", ratio(std::hypot(xx - yy, 2 * xy), xx + yy));
  features.add("diagonal_strokes", ratio(2 * diagonal, xx + yy));

  constexpr int kStep = 3;
  const auto cross_of = [&](int i, auto pick) {
    return pick(pick(pick(ink[i - kStep], ink[i + kStep]), pick(ink[i - kStep * kSide], ink[i + kStep * kSide])),
                ink[i]);
  };
  const auto least = [](float a, float b) { return std::min(a, b); };
  const auto most = [](float a, float b) { return std::max(a, b); };
  features.add("solid_ink", ratio(sum_within([&](int i) { return cross_of(i, least) * inside[i]; }), amount));
  features.add("open_paper", ratio(sum_within([&](int i) { return (1 - cross_of(i, most)) * inside[i]; }), area));
  const double grain = sum_within([&](int i) {
    return std::abs(4 * ink[i] - ink[i - 1] - ink[i + 1] - ink[i - kSide] - ink[i + kSide]) * inside[i];
  });
  features.add("grain", ratio(grain, edge));
}

double correlation(const cv::Mat& a, const cv::Mat& b) {
  const double mean_part = std::pow(cv::sum(a)[0], 2) / static_cast<double>(a.total());
  return ratio(a.dot(b) - mean_part, a.dot(a) - mean_part);
}

/// Emblems, logos and ornaments are symmetric; writing is not.
void add_symmetry(const cv::Mat& interior, Features& features) {
  cv::Mat flipped;
  cv::flip(interior, flipped, 1);
  features.add("mirror_symmetry", correlation(interior, flipped));
  cv::flip(interior, flipped, -1);
  features.add("turn_symmetry", correlation(interior, flipped));
}

void add_rows(const cv::Mat& ink, Features& features) {
  std::array<double, 2> variation{};
  std::array<double, 2> widest_blank{};
  for (int axis = 0; axis < 2; ++axis) {
    cv::Mat_<float> profile;
    cv::reduce(ink, profile, axis, cv::REDUCE_AVG);
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(profile, mean, deviation);
    variation[axis] = ratio(deviation[0], mean[0]);
    int blank = 0;
    for (const float value : profile) {
      constexpr double kBlank = 0.15;
      blank = value < kBlank * mean[0] ? blank + 1 : 0;
      widest_blank[axis] = std::max<double>(widest_blank[axis], blank);
    }
  }
  features.add("column_structure", variation[0]);
  features.add("row_structure", variation[1]);
  // Two things side by side, taken for one, have a blank strip between them.
  features.add("blank_strip", std::sqrt(std::max(widest_blank[0], widest_blank[1])));
}

/// A red QR code has a square seal's texture, but for the eyes in three of its corners.
void add_eyes(const cv::Mat& square, Features& features) {
  cv::Mat_<float> sums;
  cv::integral(square, sums, CV_32F);
  double clearest = 0;
  for (const double module : {2.0, 2.4, 2.85, 3.4}) {
    std::array<double, 4> eyes{};
    for (int corner = 0; corner < 4; ++corner) {
      // The sum and the area of the square that lies `inset` modules within the eye.
      const auto within = [&](int inset) {
        const int from = cvRound(inset * module);
        const int side = cvRound((7 - inset) * module) - from;
        const int x = corner % 2 == 0 ? from : square.cols - from - side;
        const int y = corner / 2 == 0 ? from : square.rows - from - side;
        return cv::Vec2d(sums(y + side, x + side) - sums(y, x + side) - sums(y + side, x) + sums(y, x), side * side);
      };
      const auto mean = [](cv::Vec2d part) { return part[0] / part[1]; };
      eyes[corner] = std::min(mean(within(2)), mean(within(0) - within(1))) - mean(within(1) - within(2));
    }
    std::ranges::sort(eyes);
    clearest = std::max(clearest, (eyes[1] + eyes[2]) / 2);
  }
  features.add("corner_eyes", clearest);
}

}  // namespace

void add_texture_features(const CloseUp& close_up, Features& features) {
  add_strokes(close_up.ink[0], close_up.inside[0], features);
  const auto centred = [&](int margin) {
    return close_up.ink({margin, margin, kSide - 2 * margin, kSide - 2 * margin}).clone();
  };
  add_symmetry(centred(kMargin + 12), features);
  add_rows(centred(kMargin + 1), features);
  add_eyes(centred(kMargin), features);
}

}  // namespace redseal
