#include "training/evaluation.hpp"

#include "data_folder.hpp"
#include "training/comparison.hpp"
#include "training/report/overlay.hpp"

namespace redseal::training {
namespace {

using testing::Not;

PageResult found_at(const std::vector<cv::Rect>& boxes) {
  PageResult result;
  result.size = kPageSize;
  for (const cv::Rect& box : boxes) {
    Seal& seal = result.seals.emplace_back();
    seal.box = box;
    seal.mask = cv::Mat(box.size(), CV_8UC1, cv::Scalar(255));
  }
  return result;
}

Labels sealed_at(cv::Rect box) {
  Labels labels;
  labels.seals = {{box, {}, {}}};
  return labels;
}

TEST(Scoring, ASealIsFoundOnceAndFromAnOverlapOfSevenTenths) {
  const Labels labels = sealed_at({0, 0, 100, 10});
  EXPECT_EQ(score_page(found_at({{0, 0, 70, 10}}), labels).seals, (Tally{1, 0, 0}));
  EXPECT_EQ(score_page(found_at({{0, 0, 69, 10}}), labels).seals, (Tally{0, 1, 1}));
  EXPECT_EQ(score_page(found_at({{0, 0, 90, 10}, {0, 0, 100, 10}}), labels).seals, (Tally{1, 0, 1}));
}

TEST(Scoring, FindsCountNeitherWayWhereIgnoredOrUnknown) {
  Labels labels;
  labels.ignored = {{{0, 0, 50, 50}, {}, {}}};
  labels.not_seals = {{{100, 0, 50, 50}, {}, {}}};
  const PageResult found = found_at({{40, 0, 20, 20}, {41, 25, 20, 20}, {110, 10, 20, 20}});
  EXPECT_EQ(score_page(found, labels).seals.false_finds, 2);
  labels.rest = Labels::Rest::unknown;
  EXPECT_EQ(score_page(found, labels).seals.false_finds, 1);
}

TEST(Scoring, OnlyLabelledPixelsCount) {
  Labels labels;
  labels.pixels = cv::Mat(kPageSize, CV_8UC1, cv::Scalar(kUnknown));
  labels.pixels(cv::Rect(0, 0, 14, 1)) = kInk;
  labels.pixels(cv::Rect(7, 1, 20, 1)) = kNotInk;
  EXPECT_EQ(score_page(found_at({{0, 0, 10, 10}}), labels).pixels, (Tally{10, 4, 3}));
}

TEST(Overlay, ShowsMissedInkInBlueAndFalseInkInOrange) {
  Labels labels;
  labels.pixels = cv::Mat(kPageSize, CV_8UC1, cv::Scalar(kNotInk));
  labels.pixels.colRange(0, 100) = kInk;
  const cv::Mat picture =
      error_overlay({std::make_shared<MatPage>(sealed_page()), labels}, found_at({{100, 0, 100, 100}}));
  EXPECT_EQ(picture.at<cv::Vec3b>(picture.rows / 2, picture.cols / 4), cv::Vec3b(230, 90, 0));
  EXPECT_EQ(picture.at<cv::Vec3b>(picture.rows / 2, picture.cols * 3 / 4), cv::Vec3b(0, 140, 255));
}

std::vector<PageScore> pages_of(std::size_t sealed, std::size_t blank) {
  std::vector<PageScore> pages(sealed, {"", {{1, 0, 0}, {}}});
  pages.resize(sealed + blank);
  return pages;
}

TEST(HoldOut, TakesAFifthOfTheSealedPagesAndOfTheRest) {
  const std::vector<std::size_t> held = choose_held_out(pages_of(10, 20), 1);
  EXPECT_EQ(std::set(held.begin(), held.end()).size(), 6);
  EXPECT_EQ(std::ranges::count_if(held, [](std::size_t page) { return page < 10; }), 2);
  EXPECT_EQ(choose_held_out(pages_of(10, 20), 1), held);
  EXPECT_NE(choose_held_out(pages_of(10, 20), 2), held);
}

TEST(HoldOut, SparesFewPagesAndTheOnlySealedOnes) {
  EXPECT_THAT(choose_held_out(pages_of(9, 0), 1), testing::IsEmpty());
  EXPECT_THAT(choose_held_out(pages_of(2, 10), 1), testing::Each(testing::Ge(2)));
}

Comparison from_to(const Score& before, const Score& after) {
  return {"the old one", total_of({{"", before}}), total_of({{"", after}})};
}

Training judged(const Comparison& learned, const std::optional<Comparison>& held_out = {}) {
  Training training{.model = Model::builtin(), .learned = learned, .held_out = held_out};
  judge(training);
  return training;
}

const Score kGood{{10, 0, 0}, {900, 100, 100}};
const Score kFewerSeals{{5, 5, 0}, {1000, 0, 0}};

TEST(Verdict, AnyLossIsCalledWorse) {
  const Training mixed = judged(from_to(kGood, kGood), from_to(kGood, kFewerSeals));
  EXPECT_TRUE(mixed.worse);
  EXPECT_THAT(mixed.verdict, Mentions("held-out", "WORSE", "seal F1 falls from 1.000 to 0.667", "pixel F1 rises"));
  EXPECT_TRUE(judged(from_to(kGood, kFewerSeals), from_to(kGood, kGood)).worse);
  EXPECT_THAT(judged(from_to({}, {{0, 0, 2}, {}})).verdict, Mentions("WORSE", "from 0 to 2"));
}

TEST(Verdict, NoiseIsNoLossAndAMissingHoldOutIsSaid) {
  const Training same = judged(from_to(kGood, {{10, 0, 0}, {899, 101, 100}}));
  EXPECT_FALSE(same.worse);
  EXPECT_THAT(same.verdict, Mentions("as good as the old one", "No page was held out"));
  EXPECT_THAT(judged(from_to({{0, 0, 2}, {}}, {})).verdict, testing::AllOf(Mentions("better"), Not(Mentions("WORSE"))));
}

using SavedModels = DataFolder;

TEST_F(SavedModels, EveryReplacedFileIsKept) {
  const auto text_in = [](const std::filesystem::path& file) { return std::string(io::as_text(io::read_file(file))); };
  const Model model = Model::builtin();
  for (const std::string old : {"first", "second"}) {
    put("mine.json", old);
    EXPECT_TRUE(save_model(model, folder / "mine.json"));
  }
  EXPECT_EQ(text_in(folder / "mine.old-1.json"), "first");
  EXPECT_EQ(text_in(folder / "mine.old-2.json"), "second");
  EXPECT_TRUE(text_in(folder / "mine.json") == model.to_json());
  EXPECT_FALSE(save_model(model, folder / "mine.json"));
}

}  // namespace
}  // namespace redseal::training
