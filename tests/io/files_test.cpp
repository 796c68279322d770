#include "io/files.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "io/images.hpp"
#include "support/temp_folder.hpp"

namespace redseal::io {
namespace {

using namespace test;

/// While it lives, no file of this process can grow past `bytes`.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

TEST(AtomicFile, AppearsOnlyWhenCommitted) {
  const TempFolder folder;
  AtomicFile file(folder / "a");
  file.append(as_bytes("whole"));
  EXPECT_FALSE(std::filesystem::exists(folder / "a"));
  EXPECT_TRUE(is_temporary(file.temporary()));
  file.commit();
  EXPECT_EQ(as_text(read_file(folder / "a")), "whole");
}

TEST(AtomicFile, AFailedWriteKeepsTheOldFileAndLeavesNothing) {
  const TempFolder folder;
  write_file(folder / "a", "old");
  EXPECT_TRUE(fails_with("exists", [&] { write_file(folder / "a", "new", {.replace = false}); }));
  const auto document = open_document(opencv_file(".png", noise({64, 64}, CV_8UC3)));
  for (const Format format : {Format::png, Format::tiff, Format::pdf}) {
    EXPECT_TRUE(fails_with("File too large", [&] {
      const FileSizeLimit limit(1000);
      document->cleaner(format)->write(folder / "a");
    })) << name(format);
  }
  EXPECT_EQ(as_text(read_file(folder / "a")), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(ReadFile, RefusesFoldersAndPipesWithoutWaiting) {
  const TempFolder folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_TRUE(fails_with("a folder", [&] { read_file(folder.path()); }));
  EXPECT_TRUE(fails_with("not a regular file", [&] { read_file(folder / "pipe"); }));
}

TEST(Sniff, TellsDocumentsFromOtherFiles) {
  EXPECT_EQ(sniff(as_bytes("\xef\xbb\xbf%PDF-1.4\n1 0 obj")).format, Format::pdf);
  EXPECT_EQ(sniff(as_bytes("PK\3\4 word/document.xml")).unsupported, "DOCX");
  EXPECT_FALSE(sniff(as_bytes("Note: these files start with %PDF-1.4")).is_document());
  EXPECT_FALSE(sniff({}).is_document());
}

TEST(Format, IsNamedByAnyOfItsExtensionsInAnyCase) {
  for (const Format format : kImageFormats) EXPECT_EQ(parse_format(extension(format)), format);
  EXPECT_EQ(parse_format("JPEG"), Format::jpeg);
  EXPECT_FALSE(parse_format(""));
  EXPECT_TRUE(named_as_document("report.OFD"));
  EXPECT_FALSE(named_as_document("Thumbs.db"));
}

}  // namespace
}  // namespace redseal::io
