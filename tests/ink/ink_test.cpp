#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <opencv2/imgproc.hpp>

#include "ink/lift.hpp"
#include "ink/paper.hpp"
#include "ink/ranking.hpp"
#include "ink/rules.hpp"
#include "model/perceptrons.hpp"
#include "redseal/model.hpp"
#include "support/between.hpp"

namespace redseal {
namespace {

cv::Mat random_picture(int type, int longest) {
  cv::Mat picture(between(1, longest), between(1, longest), type);
  cv::RNG(between(1, 1000000)).fill(picture, cv::RNG::UNIFORM, 0, 256);
  return picture;
}

const Perceptrons& builtin() {
  static const Model model = Model::builtin();
  return model.perceptrons();
}

RC_GTEST_PROP(Blur, MatchesOpenCv, ()) {
  const Plane source = random_picture(CV_32F, 50);
  const auto [sigma, side] = *rc::gen::element(std::pair(0.7F, 5), std::pair(1.7F, 9), std::pair(2.2F, 11));
  Plane fast;
  blur(source, sigma, fast);
  cv::Mat padded;
  cv::copyMakeBorder(source, padded, side, side, side, side, cv::BORDER_REPLICATE);
  cv::GaussianBlur(padded, padded, {side, side}, sigma);
  cv::Mat plain = padded({{side, side}, source.size()});
  for (int y = 1; side > 5 && y + 1 < plain.rows; y += 2) plain.row(y) = (plain.row(y - 1) + plain.row(y + 1)) / 2;
  RC_ASSERT(cv::norm(fast, plain, cv::NORM_INF) < 0.01);
}

RC_GTEST_PROP(Ranking, GivesWhatSortingGives, ()) {
  const Plane values = random_picture(CV_32F, 60) - 20;
  const int spacing = between(1, 5);
  const auto count = static_cast<int>(values.total());
  const Ranking ranking(
      count, [&](std::ptrdiff_t i) { return i % spacing == 0 ? 1 : 0; },
      [&](std::ptrdiff_t i) { return values[0][i]; });
  std::vector<float> sorted;
  for (int i = 0; i < count; i += spacing) sorted.push_back(std::max(values[0][i], 0.0F));
  std::ranges::sort(sorted);
  const double share = between(0, 100) / 100.0;
  const float plain = sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
  RC_ASSERT(ranking.size() == std::ssize(sorted));
  RC_ASSERT(std::abs(ranking.percentile(share) - plain) <= 1e-3 * plain + 1e-4);
}

RC_GTEST_PROP(PaperRows, StretchAsOpenCvDoes, ()) {
  const cv::Mat grid = random_picture(CV_32FC3, 8);
  const cv::Size size(between(1, 200), between(1, 20));
  cv::Mat_<cv::Vec3f> plain, fast(size);
  cv::resize(grid, plain, size);
  const PaperRows paper(grid, size);
  for (int y = 0; y < size.height; ++y) {
    for (int i = 0; i < 3 * size.width; ++i) fast(y, i / 3)[i % 3] = paper.from(0, y)(i % 3, i / 3);
  }
  RC_ASSERT(cv::norm(fast, plain, cv::NORM_INF) < 0.01);
}

RC_GTEST_PROP(Paper, IsTheClosingOfTheBrightestPixelOfEachCell, ()) {
  const cv::Mat_<cv::Vec3b> bgr = random_picture(CV_8UC3, 70);
  const int window = 2 * between(0, 6) + 1;
  cv::Mat_<cv::Vec3b> plain((bgr.size() + cv::Size(kPaperCell - 1, kPaperCell - 1)) / kPaperCell, cv::Vec3b());
  for (int y = 0; y < bgr.rows; ++y) {
    for (int x = 0; x < bgr.cols; ++x) {
      cv::Vec3b& cell = plain(y / kPaperCell, x / kPaperCell);
      for (int c = 0; c < 3; ++c) cell[c] = std::max(cell[c], bgr(y, x)[c]);
    }
  }
  cv::dilate(plain, plain, cv::Mat::ones(window, window, CV_8U));
  cv::erode(plain, plain, cv::Mat::ones(window + 2, window + 2, CV_8U));
  RC_ASSERT(cv::norm(estimate_paper(bgr, window * kPaperCell), plain, cv::NORM_INF) == 0);
}

RC_GTEST_PROP(Marker, MarksWhatItsPerceptronCallsInk, ()) {
  const Marker& marker = builtin().finder.markers[0];
  const cv::Mat_<cv::Vec3b> bgr = random_picture(CV_8UC3, 40);
  const cv::Mat white(bgr.rows / kPaperCell + 1, bgr.cols / kPaperCell + 1, CV_8UC3, cv::Scalar::all(255));
  const cv::Mat_<uchar> evidence = ink_evidence(bgr, white, marker);
  for (int i = 0; i < static_cast<int>(bgr.total()); ++i) {
    const cv::Vec3f colour = cv::Vec3f(bgr(i)) / 255;
    const double score = marker.linear.score(marker_features(TintAxes(marker.ink)(colour[0], colour[1], colour[2])));
    RC_ASSERT(std::abs(score) < 1e-3 || (evidence(i) >= kMarked) == (score > 0));
  }
}

/// A ring and a cross of `ink` over bars of grey print on `paper`, composed exactly.
struct Pressed {
  Pressed(cv::Size size, cv::Vec3f ink, cv::Vec3f paper) : amount(size, 0.0F), beneath(size), bgr(size) {
    const cv::Point middle = cv::Point(size) / 2;
    const int radius = std::min(middle.x, middle.y) - 8;
    cv::circle(amount, middle, radius, 1, 5);
    cv::drawMarker(amount, middle, 1, cv::MARKER_TILTED_CROSS, radius, 6);
    cv::GaussianBlur(amount, amount, {}, 0.6);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        beneath(y, x) = paper * (y % 32 < 3 ? 0.3F : 1.0F);
        bgr(y, x) = cv::Vec3f(beneath(y, x)).mul(cv::Vec3f::all(1 - amount(y, x)) + ink * amount(y, x));
      }
    }
    measured = measure_ink(bgr, cv::Mat(size, CV_8U, 255), builtin().finder.markers[0]).value();
  }

  Plane amount;
  cv::Mat_<cv::Vec3b> beneath;
  cv::Mat_<cv::Vec3b> bgr;
  SealInk measured;
};

Pressed random_pressed() {
  const auto share = [](int least, int most) { return static_cast<float>(between(least, most)) / 100; };
  const float green = share(25, 60);
  return {{between(70, 330), between(70, 150)},
          {green + share(-5, 8), green, share(85, 98)},
          cv::Vec3f(share(70, 95), share(80, 95), 0.96F) * 255 * share(60, 100)};
}

RC_GTEST_PROP(Lift, RecoversTheAmountAndThePageForAnyRedOnAnyPaper, ()) {
  const Pressed page = random_pressed();
  const Lifted lifted = lift_ink(page.bgr, page.measured, builtin().pixel, true);
  Plane amount;
  lifted.amount.convertTo(amount, CV_32F, 1.0 / kStrongAmount);
  RC_ASSERT(cv::PSNR(amount, page.amount, 1) > 25);
  cv::Mat clean = page.bgr.clone();
  lifted.beneath.copyTo(clean, lifted.changed);
  RC_ASSERT(cv::PSNR(clean, page.beneath) > 33);
}

RC_GTEST_PROP(Lift, TheFusedLoopAgreesWithThePlainPerceptron, ()) {
  const Pressed page = random_pressed();
  const cv::Mat_<uchar> mask = lift_ink(page.bgr, page.measured, builtin().pixel, false).mask;
  int pixels = 0;
  int disagreements = 0;
  separate(page.bgr, page.measured, [&](const Separation& tile) {
    pixels += tile.core.area();
    for (int y = tile.core.y; y < tile.core.br().y; ++y) {
      for (int x = tile.core.x; x < tile.core.br().x; x += 3) {
        const double score = builtin().pixel.linear.score(PixelFeatures(tile).at(tile.index(x, y)));
        disagreements += std::abs(score) > 1e-3 && (mask(y, x) != 0) != (score > 0) ? 1 : 0;
      }
    }
  });
  RC_ASSERT(pixels == page.bgr.rows * page.bgr.cols);
  RC_ASSERT(disagreements == 0);
}

/// Looks across the print in four directions, one pixel at a time.
float plainly_carried(const Separation& tile, cv::Point at) {
  if (tile.page(at) >= 0.7F || tile.by_colour(at) <= 0.08F) return tile.amount(at);
  const int reach = std::min({8, at.x, at.y, tile.area.width - 1 - at.x, tile.area.height - 1 - at.y});
  const auto look = [&](cv::Point step) -> std::pair<float, float> {
    for (int far = 1; far <= reach; ++far) {
      if (tile.page(at + step * far) > 0.7F) return {std::min(tile.amount(at + step * far), 1.0F), far};
    }
    return {tile.by_colour(at), 10};
  };
  float sum = 0, weights = 0;
  for (const cv::Point step : {cv::Point(1, 0), cv::Point(0, 1), cv::Point(1, 1), cv::Point(-1, 1)}) {
    const auto [ahead, far_ahead] = look(step);
    const auto [behind, far_behind] = look(-step);
    const float span = far_ahead + far_behind;
    const float weight = 2 / (step.dot(step) * span * span * (0.05F + (ahead - behind) * (ahead - behind)));
    sum += weight * (ahead * far_behind + behind * far_ahead) / span;
    weights += weight;
  }
  return sum / weights;
}

RC_GTEST_PROP(Lift, CarriesInkUnderPrintAsThePlainSearchDoes, ()) {
  const Pressed page = random_pressed();
  float worst = 0;
  int carried = 0;
  separate(page.bgr, page.measured, [&](const Separation& tile) {
    for (int i = 0; i < tile.core.area(); ++i) {
      const cv::Point at = tile.core.tl() - tile.area.tl() + cv::Point(i % tile.core.width, i / tile.core.width);
      worst = std::max(worst, std::abs(tile.carried(at) - plainly_carried(tile, at)));
      carried += tile.carried(at) != tile.amount(at) ? 1 : 0;
    }
  });
  RC_ASSERT(carried > 0);
  RC_ASSERT(worst < 1e-4);
}

TEST(SealInk, IsNoneOnGreyPrint) {
  cv::Mat page(40, 40, CV_8UC3, cv::Scalar::all(250));
  page.rowRange(10, 14) = cv::Scalar::all(20);
  EXPECT_FALSE(measure_ink(page, cv::Mat(page.size(), CV_8U, 255), builtin().finder.markers[0]));
}

TEST(Rules, AreLinesThatRunRightAcross) {
  cv::Mat_<uchar> amount(100, 100, uchar{0});
  cv::circle(amount, {50, 50}, 40, kStrongAmount, 3);
  cv::line(amount, {25, 70}, {75, 70}, kStrongAmount, 2);
  EXPECT_TRUE(find_rules(amount).all.empty());

  cv::line(amount, {0, 48}, {99, 52}, kStrongAmount, 2);
  const Rules rules = find_rules(amount);
  ASSERT_FALSE(rules.all.empty());
  EXPECT_NE(rules.bare.at<uchar>(50, 50), 0);
  EXPECT_EQ(rules.bare.at<uchar>(48, 10), 0) << "the ring crosses here";
  EXPECT_EQ(rules.all.at<uchar>(70, 50), 0);
}

}  // namespace
}  // namespace redseal
