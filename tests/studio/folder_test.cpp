#include <gmock/gmock.h>

#include <future>

#include "io/png.hpp"
#include "studio/example_cache.hpp"
#include "studio/http.hpp"
#include "studio/studio.hpp"
#include "support/temp_folder.hpp"
#include "training/dataset.hpp"

namespace redseal::studio {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using training::Labels;

const cv::Rect kBox(10, 10, 30, 30);

class Folder : public testing::Test {
 protected:
  void write_scan(const fs::path& name, cv::Size size = {80, 60}) const {
    fs::create_directories((folder_ / name).parent_path());
    io::write_file(folder_ / name, io::encode_png(cv::Mat(size, CV_8UC3, cv::Scalar(220, 240, 250))));
  }

  Labels trained_labels() const { return training::read_dataset({&folder_.path(), 1}).examples.at(0).load().labels; }

  test::TempFolder folder_;
};

std::vector<std::string> names(const Listing& listing) {
  std::vector<std::string> listed(listing.rows.size());
  std::ranges::transform(listing.rows, listed.begin(), [](const Row& row) { return row.scan.name; });
  return listed;
}

std::vector<std::string> names(const Catalogue& catalogue, Filter filter = Filter::all, std::string search = "") {
  return names(catalogue.list({filter, std::move(search), 0, 100}, 0));
}

void add(Studio& studio, const Edit& edit) {
  studio.change({0, 1}, [&](History& history) { history.add(edit); });
}

TEST_F(Folder, ListsPagesButNotMasksCorrectionsOrHiddenFiles) {
  for (const char* name : {"a.png", "in/b.png", "masks/a.png", "redseal-corrections/c.png", ".hidden/d.png"})
    write_scan(name);
  io::write_file(folder_ / "notes.txt", "text");
  EXPECT_THAT(names(Catalogue(folder_.path())), ElementsAre("a.png", "in/b.png"));
}

TEST_F(Folder, ListsTheLeastCertainFirstAndFilters) {
  for (const char* name : {"broken.png", "grey.png", "new.png", "sure.png", "Unsure.PNG"}) write_scan(name);
  Catalogue catalogue(folder_.path());
  const auto set = [&](const std::string& name, const PageStatus& status) {
    catalogue.update(catalogue.list({Filter::all, name, 0, 1}, 0).rows.at(0).id,
                     [&](PageStatus& old) { old = status; });
  };
  set("unsure", {Rank{1, 0.6}, {}, 0, true});
  set("broken", {{}, "cut short", 0});
  set("grey", {Rank{0, 1, false}, {}, 0});
  catalogue.update({4, 1}, [](PageStatus& status) { status = {Rank{1, 0.99}, {}, 0, true, true}; });

  EXPECT_THAT(names(catalogue), ElementsAre("Unsure.PNG", "sure.png", "new.png", "grey.png", "broken.png"));
  EXPECT_THAT(names(catalogue, Filter::unchecked), ElementsAre("Unsure.PNG", "new.png", "grey.png"));
  EXPECT_THAT(names(catalogue, Filter::corrected), ElementsAre("Unsure.PNG", "sure.png"));
  EXPECT_THAT(names(catalogue, Filter::failed), ElementsAre("broken.png"));
  EXPECT_THAT(names(catalogue, Filter::all, "RE.png"), ElementsAre("Unsure.PNG", "sure.png"));
  const Listing window = catalogue.list({Filter::all, "", 1, 2}, 0);
  EXPECT_THAT(names(window), ElementsAre("sure.png", "new.png"));
  EXPECT_THAT(window, testing::FieldsAre(testing::_, 5, 5, 4));
}

TEST_F(Folder, RescanKeepsNumbersAndForgetsTheRanksOfChangedFiles) {
  for (const char* name : {"changed.png", "gone.png", "same.png"}) write_scan(name);
  Catalogue catalogue(folder_.path());
  for (const Row& row : catalogue.first_pages()) catalogue.update(row.id, [](PageStatus& page) { page.ranked_by = 0; });
  write_scan("added.png");
  write_scan("changed.png", {300, 300});
  fs::remove(folder_ / "gone.png");
  catalogue.rescan();

  std::vector<std::tuple<int, std::string, int>> rows;
  for (const Row& row : catalogue.first_pages())
    rows.emplace_back(row.id.document, row.scan.name, row.status.ranked_by);
  EXPECT_EQ(rows, (decltype(rows){{0, "changed.png", -1}, {2, "same.png", 0}, {3, "added.png", -1}}));
}

TEST_F(Folder, OldDroppedFilesMakeRoom) {
  Catalogue catalogue(folder_.path());
  const auto bytes = std::make_shared<const io::Bytes>(kUploadLimit);
  for (const char* name : {"first", "second", "third"}) catalogue.add_dropped({{}, name, bytes}, 1);
  EXPECT_THAT(names(catalogue), ElementsAre("third", "second"));
}

TEST_F(Folder, TrainingReadsCorrectionsAndOnlyACheckedPageHasANegativeRest) {
  write_scan("in/a.png");
  Studio studio({folder_.path()});
  add(studio, Judge{kBox, Verdict::seal});
  add(studio, Stroke{training::kNotInk, {{60, 50}}, 4});
  const Labels labels = trained_labels();
  EXPECT_EQ(labels.seals.at(0).box, kBox);
  EXPECT_EQ(labels.pixels.at<uchar>(50, 60), training::kNotInk);
  EXPECT_EQ(labels.rest, Labels::Rest::unknown);
  add(studio, Check{});
  EXPECT_EQ(trained_labels().rest, Labels::Rest::checked);

  Studio reopened({folder_.path()});
  EXPECT_TRUE(reopened.row({0, 1}).status.checked);
  EXPECT_THAT(reopened.snapshot({0, 1}).corrections.seals, ElementsAre(kBox));
}

TEST_F(Folder, AnEditKeepsWhatAnotherStudioSavedMeanwhile) {
  write_scan("a.png");
  Studio one({folder_.path()});
  Studio other({folder_.path()});
  EXPECT_TRUE(one.snapshot({0, 1}).corrections.empty());
  add(other, Judge{kBox, Verdict::seal});
  add(one, Judge{{50, 30, 20, 20}, Verdict::seal});
  EXPECT_EQ(trained_labels().seals.size(), 2);
}

TEST_F(Folder, AnEditThatCannotBeSavedHasNotHappened) {
  write_scan("a.png");
  io::write_file(folder_ / "redseal-corrections", "in the way");
  Studio studio({folder_.path()});
  EXPECT_ANY_THROW(add(studio, Judge{kBox, Verdict::seal}));
  EXPECT_TRUE(studio.snapshot({0, 1}).corrections.empty());
}

TEST_F(Folder, CorrectionsThatAreDamagedOrOfAnotherSizeAreNotOverwritten) {
  write_scan("a.png");
  Studio studio({folder_.path()});
  add(studio, Judge{kBox, Verdict::seal});
  write_scan("a.png", {300, 300});
  EXPECT_THAT([&] { add(studio, Check{}); }, testing::ThrowsMessage<Error>(testing::HasSubstr("size has changed")));
  const fs::path file = folder_ / "redseal-corrections/a.png.p1.json";
  io::write_file(file, "{\"shapes\": [");
  EXPECT_THAT([&] { add(studio, Check{}); }, testing::ThrowsMessage<Error>(testing::HasSubstr("a.png.p1.json")));
  EXPECT_EQ(io::as_text(io::read_file(file)), "{\"shapes\": [");
}

TEST_F(Folder, TheCacheKeepsWhatFitsUntilItsFilesChange) {
  std::map<std::string, int> loads;
  const auto example = [&](const std::string& name) {
    const auto load = [&loads, name] {
      ++loads[name];
      return training::LabelledPage{std::make_shared<MatPage>(cv::Mat(10, 10, CV_8UC3)), {}};
    };
    return training::Example{name, load, {folder_ / name}};
  };
  ExampleCache cache(2 * 300);
  const auto train = [&](const std::vector<training::Example>& examples) {
    loads.clear();
    for (const training::Example& cached : cache.adopt(examples)) cached.load();
    return loads;
  };
  using Loads = decltype(loads);
  const std::vector all{example("a"), example("b"), example("c")};
  EXPECT_EQ(train(all), (Loads{{"a", 1}, {"b", 1}, {"c", 1}}));
  EXPECT_TRUE(cache.is_full());
  EXPECT_EQ(train(all), (Loads{{"c", 1}}));
  io::write_file(folder_ / "b", "changed");
  EXPECT_EQ(train(all), (Loads{{"b", 1}, {"c", 1}}));
  EXPECT_EQ(train({all[1], all[2]}), (Loads{{"c", 1}}));
  EXPECT_EQ(train({all[1], all[2]}), Loads{});
}

TEST(Background, ReplacingMakesTheRunningJobObsolete) {
  std::promise<void> started;
  std::promise<void> replaced;
  std::promise<bool> proceeded;
  std::promise<void> next_ran;
  Background background(1);
  background.replace({[&](const Background::Proceed& proceed) {
    started.set_value();
    replaced.get_future().wait();
    proceeded.set_value(proceed());
  }});
  started.get_future().wait();
  auto pause = background.pause();
  background.replace({[&](const auto&) { next_ran.set_value(); }});
  replaced.set_value();
  std::future<bool> answer = proceeded.get_future();
  EXPECT_EQ(answer.wait_for(std::chrono::milliseconds(20)), std::future_status::timeout);
  pause.reset();
  EXPECT_FALSE(answer.get());
  next_ran.get_future().wait();
}

TEST(Request, DecodesItsQuery) {
  const Request request =
      parse_request("GET", "/api/x?name=%E5%8D%B0+a%26b%2B&odd=%zz%4&n=12&big=99999999999&minus=-1");
  EXPECT_EQ(request.path, "/api/x");
  EXPECT_EQ(request.text("name"), "印 a&b+");
  EXPECT_EQ(request.text("odd"), "%zz%4");
  EXPECT_EQ(request.number("n"), 12);
  for (const char* name : {"name", "big", "minus", "absent"}) EXPECT_THROW(request.number(name), Refusal) << name;
}

}  // namespace
}  // namespace redseal::studio
