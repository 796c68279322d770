#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <opencv2/imgproc.hpp>

#include "extract/true_size.hpp"
#include "support/sheets.hpp"

namespace redseal {
namespace {

using namespace generator;

struct Case {
  const char* name;
  Scene scene;
};
void PrintTo(const Case& one, std::ostream* out) { *out << one.name; }

Scene letter(std::vector<Stamp> stamps, std::vector<Item> clutter = {}, const Capture& capture = kScanner) {
  return {.layout = Layout::letter, .clutter = std::move(clutter), .stamps = std::move(stamps), .capture = capture};
}

Scene with(Scene scene, void (*change)(Scene&)) {
  change(scene);
  return scene;
}

const Capture kDimPhoto{.light = {0.42, 0.5, 0.58},
                        .shadow = 0.35,
                        .slant = 0.03,
                        .desk = 0.06,
                        .blur = 0.8,
                        .noise = 3,
                        .jpeg_quality = 70};

class Finding : public testing::TestWithParam<Case> {};

TEST_P(Finding, GivesEverySealWithItsShapeAndNothingElse) {
  const Sheet sheet = render(GetParam().scene);
  const PageResult result = extract_sheet(sheet).result;
  EXPECT_EQ(result.seals.size(), sheet.seals.size());
  for (const TrueSeal& truth : sheet.seals) {
    const Seal* seal = match(result, truth);
    ASSERT_NE(seal, nullptr) << "missed at " << truth.box;
    EXPECT_EQ(name(seal->shape), name(truth.shape));
    EXPECT_EQ(seal->partial, truth.partial);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Pages, Finding,
    testing::Values(
        Case{"Round", letter({{}})}, Case{"TurnedOval", letter({{.design = Design::invoice, .angle = 55, .seed = 2}})},
        Case{"TurnedSquare", letter({{.design = Design::square, .size = 22, .angle = 30}})},
        Case{"SolidSquare", letter({{.design = Design::intaglio, .size = 24, .seed = 2}})},
        Case{"OfficeFrame", letter({{.design = Design::office, .size = 50, .angle = -12, .seed = 3}})},
        Case{"Faded", letter({{.strength = 0.3, .wear = 0.4}})}, Case{"Pink", letter({{.ink = {160, 110, 240}}})},
        Case{"Dark", letter({{.ink = {50, 35, 140}}})},
        Case{"OrangeOnTanPaper", with(letter({{.ink = {35, 95, 235}}}),
                                      [](Scene& scene) {
                                        scene.paper = {140, 180, 205};
                                      })},
        Case{"DimPhoto", letter({{}}, {}, kDimPhoto)},
        Case{"Overlapping", letter({{.centre = {58, 55}}, {.centre = {91, 58}, .seed = 2}})},
        Case{"NameSealAgainstARing", letter({{}, {.design = Design::square, .centre = {102, 62}, .size = 20}})},
        Case{"OnARedRule", letter({{}}, {{Clutter::rule, {5, 60, 140, 4}}})},
        Case{"OvalOnABrownForm",
             letter({{.design = Design::invoice, .seed = 2}}, {{Clutter::grid, {10, 30, 130, 55}, {60, 90, 150}}})},
        Case{"UnderBrushStrokes",
             letter({{.design = Design::square, .size = 55}}, {{Clutter::brush, {62, 5, 28, 100}, {20, 20, 20}}})},
        Case{"CutByThePageEdge", letter({{.centre = {145, 55}}})},
        Case{"CloseCrop", {.size = {43, 43}, .dpi = 300, .stamps = {{.centre = {21.5, 21.5}}}, .capture = kScanner}},
        Case{"At72Dpi", with(letter({{}}), [](Scene& scene) { scene.dpi = 72; })},
        Case{"At600Dpi", {.size = {80, 70}, .dpi = 600, .stamps = {{.centre = {40, 35}}}, .capture = kScanner}},
        Case{"HeaderAndEmblem", letter({}, {{Clutter::header, {10, 35, 130, 25}}, {Clutter::emblem, {62, 4, 26, 28}}})},
        Case{"BorderAndLogo", letter({}, {{Clutter::border, {3, 3, 144, 104}}, {Clutter::logo, {15, 15, 50, 18}}})},
        Case{"RedPen", letter({}, {{Clutter::pen_loop, {20, 20, 35, 30}}, {Clutter::signature, {80, 70, 45, 18}}})},
        Case{"PhotographAndCode",
             letter({}, {{Clutter::photograph, {15, 15, 40, 50}}, {Clutter::barcode, {95, 20, 25, 25}}})}),
    testing::PrintToStringParamName());

TEST(Finder, HoldsItsFloorOnPagesItNeverSaw) {
  int seals = 0;
  int errors = 0;
  for (int seed = 1; seed <= 24; ++seed) {
    const Sheet sheet = generate(seed, {.kind = Kind::office});
    seals += static_cast<int>(sheet.seals.size());
    errors += seal_errors(sheet);
  }
  EXPECT_LT(errors, seals / 3) << "these pages are crowded, dim and worn on purpose";
}

TEST(Finder, StaysSilentOnRedClutter) {
  int false_seals = 0;
  for (int seed = 1; seed <= 30; ++seed) false_seals += seal_errors(generate(seed, {.kind = Kind::clutter}));
  EXPECT_LE(false_seals, 1);
}

TEST(Finder, FindsMostOfDozensOfSmallSeals) {
  const Sheet sheet = generate(2, {.kind = Kind::scroll});
  ASSERT_GT(sheet.seals.size(), 24);
  EXPECT_LT(seal_errors(sheet), sheet.seals.size() / 4);
}

TEST(Finder, FindsEachSealOfAVeryLongPageOnce) {
  const Sheet sheet = render(letter({{.design = Design::square, .size = 16}}));
  EXPECT_EQ(extract_page(MatPage(cv::repeat(sheet.image, 1, 20)), Model::builtin(), {}).result.seals.size(), 20);
}

TEST(Finder, CallsAPageUnsureJustUnderTheCut) {
  const Sheet sheet = render(letter({{}}));
  const double score = extract_sheet(sheet).result.seals.at(0).score;
  const PageResult strict = extract_sheet(sheet, {.min_score = (score + 1) / 2, .dpi = {}, .cutout = {}}).result;
  EXPECT_TRUE(strict.seals.empty());
  EXPECT_TRUE(strict.unsure);
}

TEST(Finder, SaysWhenAPageIsGrey) {
  Sheet sheet = render(letter({{}}));
  EXPECT_TRUE(extract_sheet(sheet).result.colour);
  cv::cvtColor(sheet.image, sheet.image, cv::COLOR_BGR2GRAY);
  cv::cvtColor(sheet.image, sheet.image, cv::COLOR_GRAY2BGR);
  EXPECT_FALSE(extract_sheet(sheet).result.colour);
}

RC_GTEST_PROP(Extraction, OfAnyScribbleKeepsItsPromises, ()) {
  cv::RNG random(*rc::gen::resize(100, rc::gen::inRange(1, 1000000)));
  cv::Mat page(random.uniform(1, 90), random.uniform(1, 90), CV_8UC3, cv::Scalar::all(random.uniform(0, 256)));
  for (int marks = random.uniform(0, 6); marks > 0; --marks) {
    cv::ellipse(page, {random.uniform(0, page.cols), random.uniform(0, page.rows)},
                {random.uniform(0, 50), random.uniform(0, 50)}, random.uniform(0, 180), 0, 360,
                cv::Scalar(random.uniform(0, 90), random.uniform(0, 90), 230), random.uniform(0, 4) * 2 - 1);
  }
  const ExtractOptions everything{
      .min_score = 0, .dpi = {}, .unwrap = true, .cutout = {.flat_colour = {}, .straighten = true, .seal_mm = {}}};
  const Extraction extraction = extract_page(MatPage(page), Model::builtin(), everything, {.patches = true});
  for (const Seal& seal : extraction.result.seals) {
    RC_ASSERT(!seal.box.empty() && (seal.box & cv::Rect({}, page.size())) == seal.box);
    RC_ASSERT(seal.mask.size() == seal.box.size() && !seal.image.empty());
    RC_ASSERT(seal.score >= 0 && seal.score <= 1);
  }
}

TEST(TrueSize, TrustsAResolutionThatSuitsThePageAndItsSeals) {
  const auto plausible = [](double dpi, cv::Size page, double seal) { return plausible_dpi(dpi, page, {&seal, 1}); };
  EXPECT_TRUE(plausible(300, {2480, 3508}, 472)) << "A4";
  EXPECT_TRUE(plausible(72, {842, 595}, 50)) << "A4 on its side, with a name seal";
  EXPECT_TRUE(plausible(200, {620, 1330}, 280)) << "a receipt";
  EXPECT_FALSE(plausible(72, {3024, 4032}, 600)) << "a camera's default";
  EXPECT_FALSE(plausible(200, {354, 500}, 70)) << "a page made smaller";
  EXPECT_FALSE(plausible(120, {800, 805}, 755)) << "a crop made larger";
}

TEST(TrueSize, ComesFromTheTagTheOptionOrTheStatedSide) {
  const Sheet sheet = render(letter({{.size = 40}}));
  EXPECT_NEAR(extract_sheet(sheet).result.seals.at(0).size_mm.value().width, 40, 0.7);
  ExtractOptions options;
  options.cutout.seal_mm = 20;
  const Seal untagged = extract_page(MatPage(sheet.image), Model::builtin(), options).result.seals.at(0);
  EXPECT_FALSE(untagged.size_mm);
  EXPECT_NEAR(untagged.image_dpi.value(), 2 * sheet.dpi, 6);
  options.dpi = 3 * sheet.dpi;
  EXPECT_NEAR(extract_sheet(sheet, options).result.seals.at(0).size_mm.value().width, 13.3, 0.3);
}

}  // namespace
}  // namespace redseal
