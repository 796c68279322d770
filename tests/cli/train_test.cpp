#include <nlohmann/json.hpp>

#include "cli/run.hpp"
#include "generator/generator.hpp"
#include "training/data_folder.hpp"

namespace redseal::training {
namespace {

namespace fs = std::filesystem;
using testing::Not;

const cv::Vec3b kGreen(70, 150, 30);

struct Ending {
  int status;
  std::string out;
  std::string err;
};

Ending run(const std::vector<std::string>& arguments) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int status = cli::run(arguments);
  return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

class TrainCommand : public DataFolder {
 protected:
  /// Small pages in `data`, each with one boxed seal.
  void put_pages(int count, const cv::Vec3b& ink = generator::Stamp{}.ink, const std::string& name = "page") const {
    for (int i = 0; i < count; ++i) {
      const std::uint64_t seed = i + 1;
      const generator::Sheet sheet =
          generator::render({.seed = seed,
                             .size = {90, 70},
                             .dpi = 110,
                             .layout = generator::Layout::english,
                             .stamps = {{.centre = {30.0 + 3 * i, 35}, .angle = 25.0 * i, .ink = ink, .seed = seed}}});
      const cv::Rect box = sheet.seals.at(0).box;
      const std::string stem = name + std::to_string(i);
      put("data/" + stem + ".png", sheet.image);
      put("data/" + stem + ".json",
          labelme(
              shape("seal", "rectangle", cv::format("[[%d, %d], [%d, %d]]", box.x, box.y, box.br().x, box.br().y))));
      put("masks/" + stem + ".png", sheet.mask);
    }
  }

  Ending train(std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"train", folder / "data", "-o", model});
    return run(more);
  }

  /// With the masks, which training does not see.
  nlohmann::json figures(const std::string& of) const {
    return nlohmann::json::parse(run({"evaluate", folder.path(), "--model", of, "--json"}).out);
  }

  std::string text_in(const std::string& name) const { return std::string(io::as_text(io::read_file(folder / name))); }

  fs::path model = folder / "mine.json";
};

TEST_F(TrainCommand, LearnsAnotherInkFromBoxesAndShowsIt) {
  put_pages(10, kGreen);
  const Ending ending = train();
  ASSERT_EQ(ending.status, 0) << ending.err;
  EXPECT_THAT(ending.out, Mentions("Held-out pages (2)", "Training pages (10)", "better than the built-in model"));
  EXPECT_EQ(figures("default")["found"], 0);
  const nlohmann::json learned = figures(model);
  EXPECT_EQ(learned["seal_f1"], 1);
  EXPECT_GT(learned["ink_f1"], 0.8);
  EXPECT_EQ(learned["per_page"].size(), 10);
  EXPECT_THAT(text_in("mine.report.html"),
              Mentions("<polyline class=\"curve\"", "<polygon class=\"boundary\"", "along_ink"));

  const std::string first = text_in("mine.json");
  EXPECT_THAT(train({"--no-hold-out"}).out, Not(Mentions("Held-out", "Old model")));
  EXPECT_TRUE(text_in("mine.json") == first);
}

TEST_F(TrainCommand, EachLearnerOptionChangesTheModelAndTheOldOneIsKept) {
  put_pages(2);
  ASSERT_EQ(train({"--no-report"}).status, 0);
  const std::string plain = text_in("mine.json");
  for (const std::string option : {"--variant=plain", "--epochs=1", "--seed=2", "--variations=1", "--from=default"}) {
    put("mine.json", plain);
    EXPECT_THAT(train({"--no-report", option}).out, Mentions("the model it replaces", "Old model")) << option;
    EXPECT_TRUE(text_in("mine.json") != plain) << option;
  }
  EXPECT_TRUE(text_in("mine.old-1.json") == plain);
  EXPECT_FALSE(fs::exists(folder / "mine.report.html"));
}

TEST_F(TrainCommand, AFailureLeavesTheOldModelAlone) {
  put("mine.json", "an old redseal-model");
  put("data/blank.png", cv::Mat(kPageSize, CV_8UC3, cv::Scalar::all(255)));
  EXPECT_THAT(train().err, Mentions("data", "no annotated page"));
  put("data/blank.json", labelme(shape("seal")));
  const Ending ending = train();
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.err, Mentions("blank.png", "ink"));
  EXPECT_EQ(text_in("mine.json"), "an old redseal-model");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST_F(TrainCommand, NeverReplacesAScanOrAnAnnotation) {
  put_pages(1);
  put("mine.json", labelme(shape("seal")));
  EXPECT_THAT(train().err, Mentions("mine.json", "not replaced"));
}

TEST_F(TrainCommand, AnUnboxedSealIsNamedAndNamesStayTextInTheReport) {
  const generator::Sheet sheet =
      generator::render({.dpi = 110, .stamps = {{.centre = {35, 55}}, {.centre = {110, 55}, .seed = 2}}});
  const cv::Rect box = sheet.seals.at(0).box;
  put("data/<b>.png", sheet.image);
  put("data/<b>.json",
      labelme(shape("seal", "rectangle", cv::format("[[%d, %d], [%d, %d]]", box.x, box.y, box.br().x, box.br().y))));
  const Ending ending = train({"--from", "default"});
  EXPECT_THAT(ending.err, Mentions("<b>.png", "has no box"));
  EXPECT_THAT(ending.out, Not(Mentions("WORSE")));
  EXPECT_EQ(figures(model)["false"], 1);
  EXPECT_THAT(text_in("mine.report.html"), testing::AllOf(Mentions("&lt;b&gt;.png"), Not(Mentions("<b>.png"))));
}

TEST_F(TrainCommand, APrivateReportShowsThePagesWithErrors) {
  put_pages(2);
  ASSERT_EQ(run({"train", folder.path(), "-o", model, "--report", folder / "new/r.html"}).status, 0);
  EXPECT_THAT(text_in("new/r.html"), Mentions("page1.png<small>Learned: 1 found", "data:image/jpeg;base64,/9j/"));
  EXPECT_EQ(fs::status(folder / "new/r.html").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(TrainCommand, WrongCommandsAreRefusedBeforeAnyWork) {
  for (const std::string option : {"--form=kernel", "--epochs=0", "--rate=nan", "--from=gone.json"})
    EXPECT_EQ(train({option}).status, 2) << option;
  EXPECT_EQ(train({"--report", model}).status, 2);
  EXPECT_EQ(run({"train", folder.path()}).status, 2);
  EXPECT_EQ(run({"train", folder.path(), "-o", folder.path()}).status, 2);
  EXPECT_EQ(run({"evaluate"}).status, 2);
  for (const std::string command : {"train", "evaluate"})
    EXPECT_THAT(run({command, "--help"}).out, Mentions("Examples:\n  redseal " + command));
}

TEST_F(TrainCommand, EvaluatePrintsEachPageAndTheTotal) {
  put_pages(2);
  put("data/page1.json", labelme(""));
  EXPECT_THAT(run({"evaluate", folder / "data"}).out,
              testing::AllOf(testing::ContainsRegex("1 +0 +0 +1.000 +1.000 +1.000 [ -]+/[^\n]*page0.png"),
                             testing::ContainsRegex("1 +0 +1 +0.500 +1.000 +0.667 [ -]+all pages")));
}

}  // namespace
}  // namespace redseal::training
