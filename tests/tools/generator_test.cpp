#include "generator/generator.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <fstream>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "generator/folder.hpp"
#include "support/temp_folder.hpp"

namespace redseal::generator {
namespace {

double difference(const cv::Mat& a, const cv::Mat& b) { return cv::norm(a, b, cv::NORM_INF); }

TEST(Generator, TheSeedDecidesThePage) {
  const Options small{.kind = Kind::office, .dpi = 50};
  const Sheet first = generate(3, small);
  const Sheet other = generate(4, small);
  EXPECT_EQ(difference(first.image, generate(3, small).image), 0);
  EXPECT_NE(cv::sum(first.image), cv::sum(other.image));
}

TEST(Generator, BoxesAreTightAroundTheMaskAndOnlyClutterHasNoSeal) {
  for (int kind = 1; kind <= static_cast<int>(Kind::prose); ++kind) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
      SCOPED_TRACE(testing::Message() << "kind " << kind << ", seed " << seed);
      Sheet sheet = generate(seed, {.kind = static_cast<Kind>(kind), .dpi = 50});
      EXPECT_EQ(sheet.seals.empty(), static_cast<Kind>(kind) == Kind::clutter);
      for (const TrueSeal& seal : sheet.seals)
        EXPECT_EQ(cv::boundingRect(sheet.mask(seal.box)).size(), seal.box.size());
      for (const TrueSeal& seal : sheet.seals) sheet.mask(seal.box) = 0;
      EXPECT_EQ(cv::countNonZero(sheet.mask), 0);
    }
  }
}

TEST(Generator, EveryDesignHasItsSizeAndMultipliesThePage) {
  for (int design = 0; design <= static_cast<int>(Design::polygon); ++design) {
    SCOPED_TRACE(design);
    const Stamp stamp{.design = static_cast<Design>(design), .centre = {30, 30}, .size = 40};
    const Sheet sheet = render({.size = {60, 60}, .dpi = 127, .layout = Layout::english, .stamps = {stamp}});
    ASSERT_EQ(sheet.seals.size(), 1U);
    const TrueSeal& seal = sheet.seals[0];
    EXPECT_FALSE(seal.partial);
    EXPECT_NEAR(std::max(seal.box.width, seal.box.height), 190, 20);
    EXPECT_LE(difference(sheet.image(seal.box), sheet.unsealed(seal.box).mul(seal.on_white, 1.0 / 255)), 1);
  }
}

TEST(Generator, EveryKindOfClutterIsDrawnButNotLabelled) {
  for (int kind = 0; kind <= static_cast<int>(Clutter::stain); ++kind) {
    const Sheet sheet = render({.dpi = 50, .clutter = {{static_cast<Clutter>(kind), {20, 20, 70, 50}}}});
    EXPECT_LT(cv::mean(sheet.image)[0], 255) << kind;
    EXPECT_EQ(cv::countNonZero(sheet.mask), 0) << kind;
  }
}

TEST(Generator, MarksCutSealsAndDropsThoseOffThePage) {
  const Sheet sheet = render(
      {.dpi = 60, .stamps = {{.centre = {0, 30}}, {.centre = {162, 55}}, {.overhang = 0.5}, {.centre = {300, 55}}}});
  ASSERT_EQ(sheet.seals.size(), 3U);
  for (const TrueSeal& seal : sheet.seals) EXPECT_TRUE(seal.partial);
  EXPECT_FALSE(sheet.seals[0].sliver);
  EXPECT_TRUE(sheet.seals[1].sliver);
  EXPECT_NEAR(sheet.seals[2].box.width, sheet.seals[2].box.height / 2.0, 2);
}

TEST(Generator, APageWithoutItsStampsIsTheUnsealedPage) {
  Scene scene = random_scene(1, {.kind = Kind::prose, .dpi = 80});
  scene.capture.jpeg_quality = 0;
  const Sheet sealed = render(scene);
  scene.stamps.clear();
  EXPECT_EQ(difference(render(scene).image, sealed.unsealed), 0);
}

TEST(Generator, WordBoxesHoldAllThePrint) {
  Sheet sheet = render({.size = {80, 50}, .layout = Layout::english});
  ASSERT_GT(sheet.words.size(), 10U);
  for (const Word& word : sheet.words) {
    EXPECT_LT(cv::mean(sheet.unsealed(word.box))[0], 240) << word.text;
    sheet.image(word.box) = cv::Scalar::all(255);
  }
  EXPECT_TRUE(cv::checkRange(sheet.image, true, nullptr, 200, 256));
}

TEST(Generator, WritesAnAnnotatedFolder) {
  const test::TempFolder folder;
  const Scene scene{.dpi = 60, .stamps = {{}}};
  const Sheet sheet = render(scene);
  const cv::Rect box = sheet.seals.at(0).box;
  write_page(folder.path(), "page", scene, true);
  EXPECT_GT(cv::PSNR(cv::imread(folder / "images/page.jpg"), sheet.image), 38);
  EXPECT_EQ(difference(cv::imread(folder / "masks/page.png", cv::IMREAD_GRAYSCALE), sheet.mask), 0);
  EXPECT_EQ(
      difference(cv::imread(folder / "layers/page-1.png").colRange(box.width, 2 * box.width), sheet.seals[0].on_white),
      0);
  std::ifstream labels(folder / "images/page.json");
  const std::string points = fmt::format("[[{},{}],[{},{}]]", box.x, box.y, box.br().x, box.br().y);
  EXPECT_NE(std::string(std::istreambuf_iterator<char>(labels), {}).find(points), std::string::npos);
}

}  // namespace
}  // namespace redseal::generator
