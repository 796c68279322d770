#include <fmt/core.h>
#include <gmock/gmock.h>

#include <fstream>

#include "cli/extract_fixture.hpp"

namespace redseal::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// An archive whose records overflow the pipe, so that a run is always under way when its first line arrives.
class Archive : public ExtractFixture {
 protected:
  static constexpr int kFiles = 12;

  void SetUp() override {
    for (int number = 0; number < kFiles; ++number) {
      save(fmt::format("in/{}/{:0>150}.jpg", number % 2, number), number % 3 == 0 ? sealed().image : unsealed());
    }
    save_three_pages("in/pages.tif");
    unbroken = extract(command({"--jobs", "1"}));
    ASSERT_EQ(unbroken.status, 0) << unbroken.err;
    expected = files_in("out");
    fs::remove_all(root / "out");
  }

  static Words command(Words more = {"--jobs", "2"}) {
    more.insert(more.end(), {"in", "-o", "out", "--json", "--mask"});
    return more;
  }

  /// Returns the summary.
  std::string expect_same_as_unbroken(const ExtractProcess::Ending& ending) const {
    EXPECT_EQ(ending.status, 0) << ending.err;
    EXPECT_THAT(unbroken.out, testing::EndsWith(ending.out));
    EXPECT_EQ(text_of(root / "out/results.jsonl"), unbroken.out);
    EXPECT_TRUE(files_in("out") == expected);
    return ending.err;
  }

  static std::vector<pid_t> workers_of(const ExtractProcess& run) {
    std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", run.id()));
    return {std::istream_iterator<pid_t>(children), {}};
  }

  ExtractProcess::Ending unbroken{};
  std::map<std::string, std::string> expected;
};

TEST_F(Archive, ResultsDoNotDependOnJobs) { expect_same_as_unbroken(extract(command({"--jobs", "5"}))); }

TEST_F(Archive, ResumesAfterCtrlCAndAfterKill) {
  for (const int signal : {SIGINT, SIGKILL}) {
    fs::remove_all(root / "out");
    ExtractProcess run(root.path(), command());
    run.next_line();
    kill(run.id(), signal);
    EXPECT_EQ(run.finish().status, -signal);
    EXPECT_FALSE(fs::exists(root / "out/results.jsonl"));
    EXPECT_THAT(expect_same_as_unbroken(extract(command())), HasSubstr("unchanged since an earlier run"));
  }
}

TEST_F(Archive, ResumesAfterRunningOutOfRoom) {
  for (const rlim_t largest_file : {10, 3000, 12000}) {
    const ExtractProcess::Ending ending = ExtractProcess(root.path(), command(), largest_file).finish();
    EXPECT_EQ(ending.status, 1);
    EXPECT_THAT(ending.err, HasSubstr("File too large"));
    for (const std::string& name : pictures_in("out")) EXPECT_TRUE(text_of(root / "out" / name) == expected.at(name));
  }
  expect_same_as_unbroken(extract(command()));
}

TEST_F(Archive, KilledWorkersAreReplaced) {
  ExtractProcess run(root.path(), command());
  run.next_line();
  const std::vector<pid_t> workers = workers_of(run);
  ASSERT_THAT(workers, Not(IsEmpty()));
  for (const pid_t worker : workers) kill(worker, SIGKILL);
  expect_same_as_unbroken(run.finish());
}

TEST_F(Archive, AHungWorkerCostsOnePageUntilTheNextRun) {
  ExtractProcess run(root.path(), command({"--jobs", "1", "--timeout", "0.5"}));
  run.next_line();
  for (const pid_t worker : workers_of(run)) kill(worker, SIGSTOP);
  const ExtractProcess::Ending ending = run.finish();
  EXPECT_EQ(ending.status, 1);
  EXPECT_THAT(ending.err, testing::AllOf(HasSubstr("see --timeout"), HasSubstr("in 13 documents")));
  expect_same_as_unbroken(extract(command()));
}

TEST_F(Archive, ASecondRunWaitsForTheFirst) {
  ExtractProcess first(root.path(), command());
  first.next_line();
  ExtractProcess second(root.path(), command());
  EXPECT_THAT(second.next_message(), HasSubstr("Waiting for another run"));
  EXPECT_EQ(first.finish().status, 0);
  EXPECT_THAT(expect_same_as_unbroken(second.finish()), HasSubstr("13 documents unchanged"));
}

TEST_F(Archive, ShardsAndALastRunGiveTheResultsOfOneRun) {
  ExtractProcess one(root.path(), command({"--shard", "1/2"}));
  const ExtractProcess::Ending two = extract(command({"--shard", "2/2"}));
  EXPECT_EQ(one.finish().out.size() + two.out.size(), unbroken.out.size());
  EXPECT_THAT(expect_same_as_unbroken(extract(command())), HasSubstr("13 documents unchanged"));
}

class Rerun : public ExtractFixture {
 protected:
  void SetUp() override { save("in/a.jpg"); }

  bool is_reused(Words words = {"in", "-o", "out"}) const {
    const ExtractProcess::Ending ending = extract(std::move(words));
    EXPECT_EQ(ending.status, 0) << ending.err;
    return ending.out.find("unchanged since") != std::string::npos;
  }
};

TEST_F(Rerun, RedoesAFileOnlyWhenSomethingChanged) {
  EXPECT_FALSE(is_reused());
  save("in/a.jpg");
  EXPECT_TRUE(is_reused({"in/a.jpg", "-o", "out/", "--jobs", "3"}));
  fs::remove(root / "out/a.jpg.seal-1.png");
  EXPECT_FALSE(is_reused());
  EXPECT_FALSE(is_reused({"in", "-o", "out", "--min-score", "0.4"}));
  EXPECT_THAT(pictures_in("out"), ElementsAre("a.jpg.seal-1.png"));
}

TEST_F(Rerun, NoticesAnotherModel) {
  std::string model = text_of(REDSEAL_SOURCE_DIR "/models/default.json");
  io::write_file(root / "model.json", model);
  const Words words = {"in", "-o", "out", "--model", "model.json"};
  EXPECT_FALSE(is_reused(words));
  EXPECT_TRUE(is_reused(words));
  char& decimal = model.at(model.find('.', model.find("\"bias\"")) + 3);
  decimal = decimal == '1' ? '2' : '1';
  io::write_file(root / "model.json", model);
  EXPECT_FALSE(is_reused(words));
}

TEST_F(Rerun, LeavesNoStaleOutputs) {
  EXPECT_FALSE(is_reused({"in", "-o", "out", "--mask", "--unwrap"}));
  save("in/a.jpg", unsealed());
  EXPECT_FALSE(is_reused());
  EXPECT_THAT(pictures_in("out"), IsEmpty());
  EXPECT_THAT(text_of(root / "out/seals.csv"), Not(HasSubstr("a.jpg")));
}

TEST_F(Rerun, ARefusedPageCostsNoOtherAndIsNotReadAgain) {
  cv::Mat large;
  cv::repeat(unsealed(), 2, 2, large);
  ASSERT_TRUE(cv::imwrite(root / "b.tif", std::vector{large, sealed().image}));
  const Words words = {"b.tif", "-o", "out", "--max-megapixels", "0.2"};
  EXPECT_THAT(extract(words).err, HasSubstr("b.tif, page 1: "));
  const ExtractProcess::Ending again = extract(words);
  EXPECT_EQ(again.status, 1);
  EXPECT_THAT(again.out, HasSubstr("1 document unchanged"));
  EXPECT_THAT(pictures_in("out"), ElementsAre("b.tif.p2.seal-1.png"));
}

TEST_F(Rerun, KnowsAFolderThatWasMoved) {
  EXPECT_FALSE(is_reused());
  fs::rename(root / "in", root / "moved");
  EXPECT_TRUE(is_reused({"moved", "-o", "out"}));
  EXPECT_THAT(text_of(root / "out/documents.csv"), Not(HasSubstr("in/a.jpg")));
}

TEST_F(Rerun, KeepsTheResultsOfOtherInputs) {
  save("other/a.jpg");
  EXPECT_FALSE(is_reused());
  EXPECT_THAT(extract({"other", "-o", "out"}).out, HasSubstr("1 other document in the reports"));
  EXPECT_THAT(pictures_in("out"), ElementsAre("a.jpg.seal-1.png", "a.jpg~2.seal-1.png"));
  EXPECT_THAT(text_of(root / "out/documents.csv"), testing::AllOf(HasSubstr("in/a.jpg"), HasSubstr("other/a.jpg")));
}

TEST_F(Rerun, NeitherReadsItsOutputsNorOverwritesInputsInOneFolder) {
  save("in/a.jpg.seal-1.png", unsealed(), ".png");
  io::write_file(root / "in/seals.csv", "mine");
  const auto before = files_in("in");
  EXPECT_FALSE(is_reused({"in", "-o", "in"}));
  EXPECT_TRUE(is_reused({"in", "-o", "in"}));
  EXPECT_THAT(pictures_in("in"), ElementsAre("a.jpg", "a.jpg.seal-1.png", "a.jpg~2.seal-1.png"));
  for (const auto& [name, content] : before) EXPECT_TRUE(text_of(root / "in" / name) == content) << name;
}

}  // namespace
}  // namespace redseal::test
