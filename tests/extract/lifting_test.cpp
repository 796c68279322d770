#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "support/sheets.hpp"

namespace redseal {
namespace {

using namespace generator;

const Stamp kStamp{.centre = {40, 35}};

Scene small_page(const Stamp& stamp = kStamp, std::vector<Item> clutter = {}) {
  return {.size = {80, 70},
          .dpi = 200,
          .layout = Layout::english,
          .clutter = std::move(clutter),
          .stamps = {stamp},
          .capture = kScanner};
}

Seal only_seal(const Sheet& sheet, const CutoutOptions& cutout = {}) {
  return extract_sheet(sheet, {.dpi = {}, .unwrap = true, .cutout = cutout}).result.seals.at(0);
}

cv::Mat cleaned(const Sheet& sheet) {
  cv::Mat page = sheet.image.clone();
  for (const Patch& patch : extract_sheet(sheet).patches) patch.pixels.copyTo(page(patch.area), patch.changed);
  return page;
}

cv::Mat channel(const cv::Mat& picture, int index) {
  cv::Mat one;
  cv::extractChannel(picture, one, index);
  return one;
}

/// The cut-out laid on a white page, within `box`.
cv::Mat on_white(const Sheet& sheet, cv::Rect box) {
  const Seal seal = only_seal(sheet);
  cv::Mat_<cv::Vec3b> page(sheet.image.size(), cv::Vec3b::all(255));
  const cv::Mat_<cv::Vec4b> cutout = seal.image;
  std::transform(cutout.begin(), cutout.end(), page(seal.box).begin(), [](cv::Vec4b pixel) -> cv::Vec3b {
    const double alpha = pixel[3] / 255.0;
    return cv::Vec3d(pixel[0], pixel[1], pixel[2]) * alpha + cv::Vec3d::all(255 * (1 - alpha));
  });
  return page(box);
}

double likeness(const cv::Mat& a, const cv::Mat& b) {
  std::array<cv::Mat, 2> small;
  cv::resize(channel(a, 3), small[0], {64, 64}, 0, 0, cv::INTER_AREA);
  cv::resize(channel(b, 3), small[1], {64, 64}, 0, 0, cv::INTER_AREA);
  cv::Mat_<float> correlation;
  cv::matchTemplate(small[0], small[1], correlation, cv::TM_CCOEFF_NORMED);
  return correlation(0, 0);
}

TEST(Cutout, LooksLikeTheSealOnBlankPaperWhateverThePaperWas) {
  for (const cv::Vec3b& paper : {cv::Vec3b(255, 255, 255), cv::Vec3b(170, 215, 235)}) {
    Scene scene = small_page();
    scene.paper = paper;
    scene.capture.shadow = 0.25;
    const Sheet sheet = render(scene);
    EXPECT_GT(cv::PSNR(on_white(sheet, sheet.seals[0].box), sheet.seals[0].on_white), 27);
    EXPECT_GT(f1_of_masks(extract_sheet(sheet).result.mask(), sheet.mask), 0.93);
  }
}

TEST(Cutout, HoldsNoPrintOrSignatureAndNoPaleFringe) {
  const Sheet sheet = render(small_page(kStamp, {{Clutter::signature, {15, 25, 50, 20}, {150, 55, 35}}}));
  const Seal seal = only_seal(sheet);
  ASSERT_EQ(seal.image.size(), seal.box.size());
  cv::Mat near_ink;
  cv::dilate(sheet.mask, near_ink, cv::Mat::ones(7, 7, CV_8U));
  EXPECT_LT(cv::mean(channel(seal.image, 3), near_ink(seal.box) == 0)[0], 0.01 * 255);
  EXPECT_EQ(cv::countNonZero(channel(seal.image, 1) > seal.ink[1]), 0);
  EXPECT_LT(cv::norm(cv::Vec3d(seal.ink) - cv::Vec3d(kStamp.ink)), 35);
}

TEST(Cutout, TakesAGroundAColourAndPadding) {
  const Sheet sheet = render(small_page());
  const Seal seal =
      only_seal(sheet, {.white_ground = true, .flat_colour = cv::Vec3b(200, 0, 0), .padding = 5, .seal_mm = {}});
  EXPECT_EQ(seal.image.size(), seal.box.size() + cv::Size(10, 10));
  EXPECT_EQ(seal.image.at<cv::Vec4b>(0, 0), cv::Vec4b::all(255));
  cv::Mat pure;
  cv::inRange(seal.image, cv::Scalar(200, 0, 0, 255), cv::Scalar(200, 0, 0, 255), pure);
  EXPECT_GT(cv::countNonZero(pure), 100);
}

TEST(Straighten, MakesATurnedAndSlantedSealUprightAndRound) {
  for (const Design design : {Design::company, Design::invoice, Design::square}) {
    Stamp stamp{.design = design, .centre = kStamp.centre, .size = 36, .wear = 0, .seed = 2};
    const cv::Mat upright = only_seal(render(small_page(stamp))).image;
    stamp.angle = design == Design::company ? 140 : -25;
    stamp.squash = design == Design::company ? 0.88 : 1;
    const cv::Mat straightened =
        only_seal(render(small_page(stamp)), {.flat_colour = {}, .straighten = true, .seal_mm = {}}).image;
    EXPECT_NEAR(straightened.size().aspectRatio(), upright.size().aspectRatio(), 0.04);
    EXPECT_GT(likeness(straightened, upright), 0.7) << static_cast<int>(design);
  }
}

TEST(Unwrap, GivesTheSameStripHoweverTheSealIsTurned) {
  Stamp stamp{.centre = kStamp.centre, .wear = 0, .seed = 2};
  const cv::Mat level = only_seal(render(small_page(stamp))).ring_text;
  stamp.angle = 110;
  cv::Mat turned = only_seal(render(small_page(stamp))).ring_text;
  EXPECT_GT(level.cols, 6 * level.rows);
  ASSERT_NEAR(turned.rows, level.rows, level.rows / 6.0);
  cv::Mat_<float> correlation;
  cv::matchTemplate(turned, level(grown({{}, level.size()}, -8)), correlation, cv::TM_CCOEFF_NORMED);
  EXPECT_GT(*std::max_element(correlation.begin(), correlation.end()), 0.8);
  EXPECT_LT(cv::mean(level.colRange(0, level.rows))[0], 235) << "it starts with the first character";
  EXPECT_TRUE(only_seal(render(small_page({.design = Design::square, .centre = kStamp.centre}))).ring_text.empty());
}

TEST(Clean, GivesBackThePrintAndTouchesNothingElse) {
  const Sheet sheet = render(small_page(kStamp, {{Clutter::signature, {15, 25, 50, 20}, {150, 55, 35}}}));
  const cv::Rect box = sheet.seals[0].box;
  cv::Mat page = cleaned(sheet);
  EXPECT_GT(cv::PSNR(page(box), sheet.unsealed(box)), 28);
  sheet.image(grown(box, 10)).copyTo(page(grown(box, 10)));
  EXPECT_EQ(cv::norm(page, sheet.image, cv::NORM_INF), 0);
}

TEST(Clean, LeavesARedRuleThatRunsUnderTheSeal) {
  const Sheet sheet = render(small_page(kStamp, {{Clutter::rule, {2, 42, 76, 4}, {45, 40, 215}, 3}}));
  const auto red = [&](const cv::Mat& page) -> cv::Mat {
    return (channel(page, 2) - channel(page, 1) > 80)(sheet.seals[0].box);
  };
  ASSERT_GT(cv::countNonZero(red(sheet.unsealed)), 300);
  EXPECT_GT(f1_of_masks(red(cleaned(sheet)), red(sheet.unsealed)), 0.85);
}

TEST(Clean, WipesTheDarkEdgesThatSharpeningGivesInk) {
  Scene scene = small_page();
  scene.layout = Layout::blank;
  Sheet sheet = render(scene);
  cv::Mat grey;
  cv::cvtColor(sheet.image, grey, cv::COLOR_BGR2GRAY);
  cv::Mat soft;
  cv::GaussianBlur(grey, soft, {}, 1.5);
  cv::cvtColor((soft - grey) * 1.2, soft, cv::COLOR_GRAY2BGR);
  sheet.image -= soft;
  EXPECT_LT(cv::countNonZero(channel(cleaned(sheet), 1) < 215), cv::countNonZero(sheet.mask) / 20);
}

}  // namespace
}  // namespace redseal
