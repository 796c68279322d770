#include "batch/journal.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "batch/output_folder.hpp"
#include "batch/result_json.hpp"
#include "batch/results.hpp"
#include "io/files.hpp"
#include "redseal/error.hpp"
#include "support/temp_folder.hpp"

namespace redseal::batch {
namespace {

namespace fs = std::filesystem;

std::string text_of(const fs::path& file) { return std::string(io::as_text(io::read_file(file))); }

RC_GTEST_PROP(Encoding, KeepsPathsOfAnyBytes, (const std::string& input, const std::string& source)) {
  Result result = result_of("a.jpg");
  result.input = input;
  result.source = source;
  RC_ASSERT(encode(result).find('\n') == std::string::npos);
  RC_ASSERT(decode(encode(result)) == result);
}

TEST(Encoding, RefusesOutputsOutsideTheFolder) {
  for (const char* name : {"/etc/a", "../a", "x/../../a"}) EXPECT_FALSE(decode(encode(result_of(name)))) << name;
}

TEST(Journal, OpensVersionOne) {
  const test::TempFolder folder;
  fs::copy_file(REDSEAL_SOURCE_DIR "/tests/batch/version-1.journal", folder / "main.journal");
  EXPECT_EQ(Journal(folder.path(), "main").find("/in/a.jpg"), result_of("a.jpg"));
}

TEST(Journal, RefusesALaterVersionAndLeavesItAlone) {
  const test::TempFolder folder;
  io::write_file(folder / "main.journal", "redseal journal 2\n");
  EXPECT_THROW(Journal(folder.path(), "main"), Error);
  EXPECT_EQ(text_of(folder / "main.journal"), "redseal journal 2\n");
}

RC_GTEST_PROP(Journal, LosesOnlyTheLineThatWasTorn, ()) {
  const test::TempFolder folder;
  const fs::path file = folder / "main.journal";
  Journal(folder.path(), "main").put(result_of("a"));
  const std::uintmax_t whole = fs::file_size(file);
  Journal(folder.path(), "main").put(result_of("b"));
  fs::resize_file(file, *rc::gen::inRange(whole, fs::file_size(file) - 1));
  Journal(folder.path(), "main").put(result_of("c"));

  const Journal journal(folder.path(), "main");
  RC_ASSERT(journal.find("/in/a") == result_of("a"));
  RC_ASSERT(!journal.find("/in/b"));
  RC_ASSERT(journal.find("/in/c") == result_of("c"));
}

TEST(Journal, TheLatestResultWinsAcrossFilesAndCompaction) {
  const test::TempFolder folder;
  const Result later = result_of("a", {page_with(1, 2)});
  Journal(folder.path(), "z").put(result_of("a"));
  Journal(folder.path(), "z").put(result_of("b"));
  Journal(folder.path(), "y").put(later);
  Journal(folder.path(), "y").erase("/in/b");
  Journal(folder.path(), "main").compact();

  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
  std::vector<Result> all;
  Journal(folder.path(), "main").for_each([&](const Result& result) { all.push_back(result); });
  EXPECT_EQ(all, std::vector{later});
}

class Folder : public testing::Test {
 protected:
  Result commit(const std::string& name, const std::string& suffix, std::string_view content) {
    const std::string staged = folder.staging() / "0";
    io::write_file(staged + suffix, content);
    Result result = result_of(name);
    result.files = {{suffix, fingerprint(staged + suffix, Clock::modified)}};
    folder.commit(result, staged, folder.journal().find(result.source));
    return result;
  }

  test::TempFolder root;
  fs::path out = root / "out";
  OutputFolder folder{out, {}, [] { FAIL() << "nothing else has the folder"; }};
};

TEST_F(Folder, IsItsOwnersAlone) { EXPECT_EQ(fs::status(out).permissions(), fs::perms::owner_all); }

TEST_F(Folder, ReplacesItsOwnFiles) {
  commit("x/a", ".1", "old");
  commit("x/a", ".2", "new");
  EXPECT_FALSE(fs::exists(out / "x/a.1"));
  EXPECT_EQ(text_of(out / "x/a.2"), "new");
}

TEST_F(Folder, StepsAsideForForeignAndEditedFiles) {
  io::write_file(out / "a.1", "foreign");
  EXPECT_EQ(commit("a", ".1", "first").prefix, "a~2");
  io::write_file(out / "a~2.1", "edited");
  EXPECT_EQ(commit("a", ".1", "second").prefix, "a~3");
  EXPECT_EQ(text_of(out / "a.1"), "foreign");
  EXPECT_EQ(text_of(out / "a~2.1"), "edited");
}

TEST_F(Folder, WritesThroughNoLink) {
  fs::create_directory(root / "elsewhere");
  fs::create_directory_symlink(root / "elsewhere", out / "x");
  fs::create_symlink(root / "elsewhere/b", out / "b.1");
  EXPECT_EQ(commit("x/a", ".1", "seal").prefix, "x~2/a");
  EXPECT_EQ(commit("b", ".1", "seal").prefix, "b~2");
  EXPECT_TRUE(fs::is_empty(root / "elsewhere"));
}

}  // namespace
}  // namespace redseal::batch
