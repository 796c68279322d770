#include "training/fit.hpp"

#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "redseal/error.hpp"
#include "support/sheets.hpp"

namespace redseal::training {
namespace {

using generator::Kind;
using generator::Sheet;

Example example_of(const Sheet& sheet, const Labels& labels) {
  return {"page", [page = LabelledPage{std::make_shared<MatPage>(sheet.image), labels}] { return page; }};
}

Example boxed(const Sheet& sheet) {
  Labels labels;
  for (const auto& seal : sheet.seals) labels.seals.push_back({seal.box, {}, {}});
  return example_of(sheet, labels);
}

Sheet blue_page(int seed) {
  return generator::render({.seed = static_cast<std::uint64_t>(seed),
                            .size = {100, 80},
                            .layout = generator::Layout::english,
                            .clutter = {{generator::Clutter::header, {5, 2, 90, 12}}},
                            .stamps = {{.centre = {40.0 + 2 * seed, 48},
                                        .angle = 25.0 * seed,
                                        .ink = {200, 90, 40},
                                        .seed = static_cast<std::uint64_t>(seed)}},
                            .capture = kScanner});
}

std::vector<Example> blue_boxes() { return {boxed(blue_page(1)), boxed(blue_page(2)), boxed(blue_page(3))}; }

FitOptions fine_tuning() {
  FitOptions options;
  options.from = Model::builtin();
  return options;
}

int errors_on(Kind kind, const Model& model) {
  int errors = 0;
  for (int seed = 100; seed < 110; ++seed) errors += seal_errors(generator::generate(seed, {.kind = kind}), model);
  return errors;
}

TEST(Fit, LearnsAnotherInkFromBoxesAloneWithEveryLearner) {
  const Sheet unseen = blue_page(9);
  ASSERT_TRUE(extract_sheet(unseen).result.seals.empty());
  for (const auto& [form, variant] :
       {std::pair(Form::primal, Variant::margin), std::pair(Form::dual, Variant::averaged)}) {
    FitOptions options;
    options.form = form;
    options.variant = variant;
    options.variations = 3;
    const Model model = fit(blue_boxes(), options).model;
    EXPECT_GT(f1_of_masks(extract_sheet(unseen, {}, model).result.mask(), unseen.mask), 0.88);
  }
}

TEST(Fit, GivesTheSameBytesForTheSameSeed) {
  FitOptions options;
  options.variations = 1;
  const std::string first = fit(blue_boxes(), options).model.to_json();
  EXPECT_EQ(fit(blue_boxes(), options).model.to_json(), first);
  options.seed = 2;
  EXPECT_NE(fit(blue_boxes(), options).model.to_json(), first);
}

TEST(Fit, FixesAFormFromThreePagesAndForgetsLittle) {
  const int elsewhere = errors_on(Kind::office, Model::builtin());
  for (const Kind kind : {Kind::form, Kind::green_form}) {
    std::vector<Example> pages;
    for (int seed = 1; seed <= 3; ++seed) pages.push_back(boxed(generator::generate(seed, {.kind = kind})));
    const Model model = fit(pages, fine_tuning()).model;
    const int before = errors_on(kind, Model::builtin());
    ASSERT_GE(before, 8);
    EXPECT_LE(errors_on(kind, model), before / 5);
    EXPECT_LE(errors_on(Kind::office, model), elsewhere + 2);
  }
}

TEST(Fit, LeavesOutAConfidentSealThatHasNoBox) {
  const Sheet sheet =
      generator::render({.stamps = {{.centre = {40, 55}}, {.centre = {110, 55}, .seed = 2}}, .capture = kScanner});
  Labels labels;
  labels.seals = {{sheet.seals[0].box, {}, {}}};
  const std::vector pages{example_of(sheet, labels)};
  FitOptions options = fine_tuning();
  const Fitted fitted = fit(pages, options);
  ASSERT_EQ(fitted.unboxed.size(), 1);
  EXPECT_GT(iou(fitted.unboxed[0].box, sheet.seals[1].box), 0.8);
  EXPECT_EQ(seal_errors(sheet, fitted.model), 0);

  options.complete = true;
  EXPECT_EQ(extract_sheet(sheet, {}, fit(pages, options).model).result.seals.size(), 1);
}

TEST(Fit, LearnsAnotherInkFromScribbles) {
  std::vector<Example> pages;
  for (int seed = 1; seed <= 3; ++seed) {
    const Sheet sheet = blue_page(seed);
    Labels labels;
    labels.rest = Labels::Rest::unknown;
    labels.pixels = cv::Mat(sheet.image.size(), CV_8U, cv::Scalar(kUnknown));
    labels.pixels.rowRange(10, 90) = kNotInk;
    const cv::Rect middle = grown(sheet.seals[0].box, -sheet.seals[0].box.width / 3);
    labels.pixels(middle).setTo(kInk, sheet.mask(middle));
    pages.push_back(example_of(sheet, labels));
  }
  const Sheet unseen = blue_page(9);
  EXPECT_GT(f1_of_masks(extract_sheet(unseen, {}, fit(pages, fine_tuning()).model).result.mask(), unseen.mask), 0.85);
}

TEST(Fit, RefusesBoxesThatHoldNoInk) {
  Sheet sheet = blue_page(1);
  sheet.image = cv::Scalar::all(240);
  EXPECT_THAT([&] { fit(std::vector{boxed(sheet)}, {}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("no coloured ink")));
}

}  // namespace
}  // namespace redseal::training
