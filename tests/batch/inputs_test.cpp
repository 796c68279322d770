#include "batch/inputs.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <sys/stat.h>

#include <set>

#include "batch/names.hpp"
#include "batch/page_ranges.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "redseal/error.hpp"
#include "support/temp_folder.hpp"

namespace redseal::batch {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;
using testing::ElementsAre;
using testing::IsEmpty;

class Inputs : public testing::Test {
 protected:
  std::string add(const std::string& name, std::string_view content = "text") const {
    fs::create_directories((root / name).parent_path());
    io::write_file(root / name, content);
    return root / name;
  }

  static std::vector<std::string> stems(const Listing& listing) {
    const Names names(listing.inputs);
    std::vector<std::string> all;
    all.reserve(listing.inputs.size());
    for (const Input& input : listing.inputs) all.push_back(names.stem(input));
    return all;
  }

  test::TempFolder root;
};

TEST_F(Inputs, DocumentsAreKnownByNameOrContentAndTheRestIsCounted) {
  for (const char* name : {"b.JPG", "a/c.pdf", "d.ofd", "Thumbs.db", ".DS_Store", "._b.JPG", "notes.txt", "b.json"}) {
    add(name);
  }
  add("scan.dat", "\xff\xd8\xff\xe0");
  ASSERT_EQ(mkfifo((root / "pipe").c_str(), S_IRWXU), 0);
  const Listing listing = list_inputs({root.path()});
  EXPECT_THAT(stems(listing), ElementsAre("a/c.pdf", "b.JPG", "d.ofd", "scan.dat"));
  EXPECT_EQ(listing.skipped, 6U);
}

TEST_F(Inputs, LinkLoopsEndAndLinksToElsewhereAreFollowed) {
  add("in/sub/a.jpg");
  add("elsewhere/b.jpg");
  fs::create_directory_symlink("..", root / "in/sub/up");
  fs::create_directory_symlink("self", root / "in/self");
  fs::create_directory_symlink("../elsewhere", root / "in/linked");
  fs::create_directory_symlink(".", root / "elsewhere/again");
  EXPECT_THAT(stems(list_inputs({root / "in"})), ElementsAre("linked/b.jpg", "sub/a.jpg"));
}

TEST_F(Inputs, TheOutputFolderIsLeftOut) {
  add("a.jpg");
  add("out/a.jpg.seal-1.png");
  add("outer/b.jpg");
  EXPECT_THAT(stems(list_inputs({root.path()}, root / "out")), ElementsAre("a.jpg", "outer/b.jpg"));
}

TEST_F(Inputs, EachFileComesOnceAndLikeNamesStayApart) {
  const Listing listing =
      list_inputs({add("y/1.jpg"), add("x/1.jpg"), add("x/1.png"), root / "x", root / "x/../y/1.jpg"});
  EXPECT_THAT(stems(listing), ElementsAre("y/1.jpg", "x/1.jpg", "x/1.png"));
}

TEST_F(Inputs, AMistypedPathIsListedAndMovesNoOutputs) {
  const Listing listing = list_inputs({add("x/1.jpg"), root / "z/2.jpg"});
  EXPECT_THAT(stems(listing), ElementsAre("1.jpg", "2.jpg"));
  EXPECT_EQ(listing.inputs.back().error, std::errc::no_such_file_or_directory);
}

TEST_F(Inputs, FileListsAreReadAsPeopleSaveThem) {
  EXPECT_THAT(split_file_list("a.jpg\r\n\r\n \"b c.jpg\" \rd.jpg\t"), ElementsAre("a.jpg", "b c.jpg", "d.jpg"));
  EXPECT_THAT(split_file_list("a\nb.jpg\0c.jpg\0"sv), ElementsAre("a\nb.jpg", "c.jpg"));
  EXPECT_THAT(split_file_list(" \n"), IsEmpty());
  const std::string with_blank = add("e.jpg ");
  EXPECT_THAT(split_file_list(with_blank), ElementsAre(with_blank));
}

RC_GTEST_PROP(Names, AreValidShortAndDistinctForAnyBytes, (const std::set<std::string>& tails, bool very_long)) {
  const auto place = std::make_shared<Place>(Place{"", "/in/", "/in/", ""});
  const Names names({{place, "a"}});
  std::set<std::string> given;
  std::set<std::string> stems;
  for (std::string name : tails) {
    std::erase(name, '/');
    name.insert(0, very_long ? 240 : 0, 'x');
    const std::string stem = names.stem({place, name});
    RC_ASSERT(stem == io::printable(stem));
    RC_ASSERT(!stem.empty() && stem.size() < std::size_t{200} && stem != "." && stem != "..");
    RC_ASSERT(stem.find_first_of("\\:*?\"<>|") == std::string::npos);
    given.insert(name);
    stems.insert(stem);
  }
  RC_ASSERT(stems.size() == given.size());
}

TEST(PageRanges, SelectEachPageOnceAndInOrder) {
  EXPECT_THAT(PageRanges("8-, 3 - 4,1,4").select(9), ElementsAre(1, 3, 4, 8, 9));
  EXPECT_THAT(PageRanges("1,last").select(5), ElementsAre(1, 5));
  EXPECT_THAT(PageRanges("2-last").select(3), ElementsAre(2, 3));
  EXPECT_THAT(PageRanges("7").select(3), IsEmpty());
}

TEST(PageRanges, RefuseWhatIsNoList) {
  for (const char* text : {"", "0", "-1", "3-2", "1,,2", "1,", "1 2", "1.5", "1-2-3", "99999999999", "last-1"}) {
    EXPECT_THROW(PageRanges{text}, Error) << text;
  }
}

}  // namespace
}  // namespace redseal::batch
