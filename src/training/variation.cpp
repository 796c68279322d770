#include "training/variation.hpp"

#include <cmath>
#include <opencv2/imgproc.hpp>
#include <random>

#include "image/boxes.hpp"
#include "ink/paper.hpp"

namespace redseal::training {
namespace {

constexpr double kMostPixels = 2.4e6;
/// A seal of which less is left, or that has become smaller, counts neither way.
constexpr double kLeastShare = 0.45;
constexpr int kSmallestSeal = 22;

cv::Rect moved(const Region& region, const cv::Matx23d& map) {
  const cv::Rect2d box = region.box;
  const cv::Vec2d centre = map * cv::Vec3d(box.x + box.width / 2, box.y + box.height / 2, 1);
  const bool cornered = region.shape.value_or(Shape::rect) == Shape::rect;
  const auto extent = [&](int row) {
    const double a = std::abs(map(row, 0)) * box.width;
    const double b = std::abs(map(row, 1)) * box.height;
    return cornered ? a + b : std::hypot(a, b);
  };
  return cv::Rect2d(centre[0] - extent(0) / 2, centre[1] - extent(1) / 2, extent(0), extent(1));
}

/// The whole page, or a part of it around a seal, which its edge may cut.
cv::Rect choose_view(const LabelledPage& original, cv::RNG& random) {
  const cv::Rect page = original.page->bounds();
  const auto& seals = original.labels.seals;
  if (random.uniform(0.0, 1.0) < 0.6) return page;
  if (seals.empty())
    return {{random.uniform(0, page.width / 2 + 1), random.uniform(0, page.height / 2 + 1)},
            (page.size() + cv::Size(1, 1)) / 2};
  const cv::Rect seal = seals[random.uniform(0, static_cast<int>(seals.size()))].box;
  const double reach = random.uniform(0.0, 1.0) < 0.35 ? 0.3 : 3;
  std::array<double, 4> margins{};
  for (double& margin : margins) margin = random.uniform(0.0, reach);
  if (random.uniform(0.0, 1.0) < 0.4) margins[random.uniform(0, 4)] = random.uniform(-0.5, -0.05);
  return page & cv::Rect(cv::Point2d(seal.x - margins[0] * seal.width, seal.y - margins[1] * seal.height),
                         cv::Point2d(seal.br().x + margins[2] * seal.width, seal.br().y + margins[3] * seal.height));
}

/// Pictures that were saved again and again keep their edges in brightness only.
void smear_colour(cv::Mat& bgr, double sigma) {
  cv::Mat grey;
  cv::transform(bgr, grey, cv::Matx33d::ones() * cv::Matx33d::diag({0.114, 0.587, 0.299}));
  cv::Mat colour;
  cv::subtract(bgr, grey, colour, cv::noArray(), CV_16S);
  cv::GaussianBlur(colour, colour, {}, sigma);
  cv::add(grey, colour, bgr, cv::noArray(), CV_8U);
}

void relight(cv::Mat& bgr, cv::RNG& random) {
  if (random.uniform(0, 2) == 0) {
    cv::Mat paper;
    cv::resize(estimate_paper(bgr, std::max(bgr.cols, bgr.rows) / 4), paper, bgr.size());
    const double strength = random.uniform(0.45, 1.0);
    cv::addWeighted(bgr, strength, paper, 1 - strength, 0, bgr);
  }
  const double saturation = random.uniform(0.65, 1.2);
  const double turn = random.uniform(-0.08, 0.08);
  const double brightness = random.uniform(0.55, 1.1);
  const double warmth = random.uniform(-0.1, 0.15);
  const cv::Matx33d hue_turn(0, -turn, turn, turn, 0, -turn, -turn, turn, 0);
  const cv::Matx33d colour = cv::Matx33d::eye() * saturation + cv::Matx33d::all((1 - saturation) / 3) + hue_turn;
  cv::transform(bgr, bgr, cv::Matx33d::diag({1 - warmth, 1, 1 + warmth / 2}) * colour * brightness);
  if (random.uniform(0, 3) == 0) cv::GaussianBlur(bgr, bgr, {}, random.uniform(0.5, 1.1));
  if (random.uniform(0, 4) == 0) smear_colour(bgr, random.uniform(0.8, 2.0));
}

}  // namespace

LabelledPage vary(const LabelledPage& original, std::uint64_t seed) {
  cv::RNG random(std::mt19937_64{seed}());
  const cv::Rect view = choose_view(original, random);
  const double scale = std::min(1.2, std::sqrt(kMostPixels / std::max(view.area(), 1))) * random.uniform(0.45, 1.0);
  const int reduction = std::max(1, static_cast<int>(1.3 / scale) & ~1);
  const cv::Mat source = original.page->read(view, reduction);
  if (source.empty()) return original;

  const int quarter_turns = random.uniform(0, 4) == 0 ? random.uniform(1, 4) : 0;
  const double stretch = random.uniform(0.94, 1.06);
  cv::Size size(cvCeil(view.width * scale), cvCeil(view.height * scale * stretch));
  if (quarter_turns % 2 == 1) std::swap(size.width, size.height);
  const double angle = quarter_turns * CV_PI / 2 + random.uniform(-0.1, 0.1);
  const cv::Matx22d turn = cv::Matx22d(std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle)) *
                           cv::Matx22d(scale, 0, 0, scale * stretch);
  const auto centring = [&](cv::Matx22d linear, cv::Point2d from) {
    const cv::Vec2d shift = cv::Vec2d(size.width / 2.0, size.height / 2.0) - linear * cv::Vec2d(from.x, from.y);
    return cv::Matx23d(linear(0, 0), linear(0, 1), shift[0], linear(1, 0), linear(1, 1), shift[1]);
  };
  cv::Mat bgr;
  cv::warpAffine(source, bgr, centring(turn * reduction, cv::Point2d(source.cols, source.rows) / 2), size,
                 cv::INTER_LINEAR, cv::BORDER_CONSTANT, cv::mean(estimate_paper(source, 0)));
  relight(bgr, random);

  const cv::Matx23d map = centring(turn, cv::Point2d(view.tl() + view.br()) / 2);
  const cv::Rect page({}, size);
  const auto carry = [&](const Region& region) {
    return Region{moved({region.box & view, {}, region.shape}, map) & page, {}, region.shape};
  };
  Labels labels;
  labels.rest = original.labels.rest;
  for (const Region& seal : original.labels.seals) {
    const Region carried = carry(seal);
    const bool clear = share_inside(carried.box, page) * carried.box.area() >= kLeastShare * moved(seal, map).area() &&
                       std::min(carried.box.width, carried.box.height) >= kSmallestSeal;
    (clear ? labels.seals : labels.ignored).push_back(carried);
  }
  for (const Region& region : original.labels.ignored) labels.ignored.push_back(carry(region));
  for (const Region& region : original.labels.not_seals) labels.not_seals.push_back(carry(region));
  return {std::make_shared<MatPage>(bgr), std::move(labels)};
}

}  // namespace redseal::training
