#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <opencv2/imgproc.hpp>
#include <sstream>

#include "cli/extract_fixture.hpp"
#include "cli/progress_bar.hpp"
#include "io/pdf/test_pdf.hpp"

namespace redseal::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class Extract : public ExtractFixture {
 protected:
  std::vector<json> records(Words words, int status = 0) const {
    words.insert(words.end(), {"-o", "out", "--json"});
    const ExtractProcess::Ending ending = extract(words);
    EXPECT_EQ(ending.status, status) << ending.err;
    std::vector<json> parsed;
    std::istringstream lines(ending.out);
    for (std::string line; std::getline(lines, line);) parsed.push_back(json::parse(line));
    return parsed;
  }

  cv::Mat picture(const json& path) const { return cv::imread(root / path.get<std::string>(), cv::IMREAD_UNCHANGED); }
};

cv::Rect box_of(const json& seal) {
  const std::array<int, 4> box = seal.at("box");
  return {box[0], box[1], box[2], box[3]};
}

TEST_F(Extract, DescribesASealAndCutsItOut) {
  save("in/a.jpg");
  const json record = records({"in", "--dpi", "110"}).at(0);
  EXPECT_EQ(record.at("input"), "in/a.jpg");
  EXPECT_EQ(record.at("page"), 1);
  EXPECT_EQ(cv::Size(record.at("width"), record.at("height")), sealed().image.size());
  EXPECT_EQ(record.at("dpi"), 110);
  EXPECT_EQ(record.at("dpi_source"), "option");
  EXPECT_EQ(record.at("colour"), true);
  ASSERT_EQ(record.at("seals").size(), 1U);

  const json& seal = record.at("seals").at(0);
  const cv::Rect truth = sealed().seals.at(0).box;
  EXPECT_GT((box_of(seal) & truth).area(), 0.9 * (box_of(seal) | truth).area());
  EXPECT_EQ(seal.at("shape"), "round");
  EXPECT_EQ(seal.at("partial"), false);
  EXPECT_NEAR(seal.at("size_mm").at(0).get<double>(), 40, 2);
  EXPECT_THAT(seal.at("ink").get<std::string>(), testing::MatchesRegex("#[b-f].[0-7].[0-7]."));
  EXPECT_EQ(seal.at("image"), "out/a.jpg.seal-1.png");
  EXPECT_EQ(picture(seal.at("image")).size(), box_of(seal).size());
  EXPECT_EQ(picture(seal.at("image")).type(), CV_8UC4);
}

TEST_F(Extract, EveryPageGetsItsMaskAndCleanCopy) {
  save("a.jpg");
  save("a.png", unsealed(), ".png");
  const std::vector<json> found = records({"a.jpg", "a.png", "--mask", "--clean"});
  EXPECT_TRUE(found.at(0).at("dpi").is_null());
  EXPECT_TRUE(found.at(0).at("seals").at(0).at("size_mm").is_null());
  EXPECT_GT(cv::countNonZero(picture(found.at(0).at("mask")) & sealed().mask), 0.7 * cv::countNonZero(sealed().mask));
  EXPECT_GT(cv::mean(picture(found.at(0).at("clean")), sealed().mask)[1], 220);
  EXPECT_EQ(cv::countNonZero(picture(found.at(1).at("mask"))), 0);
  EXPECT_EQ(cv::norm(picture(found.at(1).at("clean")), unsealed()), 0);
}

TEST_F(Extract, CutOutOptionsReachThePictures) {
  save("a.jpg");
  const json padded = records({"a.jpg", "--padding", "7", "--colour", "#0000ff", "--unwrap"}).at(0).at("seals").at(0);
  EXPECT_EQ(picture(padded.at("image")).size(), box_of(padded).size() + cv::Size(14, 14));
  cv::Mat solid_blue;
  cv::inRange(picture(padded.at("image")), cv::Scalar(255, 0, 0, 128), cv::Scalar(255, 0, 0, 255), solid_blue);
  EXPECT_GT(cv::countNonZero(solid_blue), cv::countNonZero(sealed().mask) / 2);
  EXPECT_GT(picture(padded.at("unwrap")).size().aspectRatio(), 2);

  const json white = records({"a.jpg", "--white"}).at(0).at("seals").at(0);
  EXPECT_EQ(cv::mean(picture(white.at("image"))(cv::Rect(0, 0, 1, 1)))[1], 255);
}

TEST_F(Extract, ReportOnlyWritesNoCutOuts) {
  save("a.jpg");
  EXPECT_TRUE(records({"a.jpg", "--report-only"}).at(0).at("seals").at(0).at("image").is_null());
  EXPECT_THAT(pictures_in("out"), IsEmpty());
  EXPECT_THAT(text_of(root / "out/documents.csv"), HasSubstr("\"a.jpg\",sealed,1,1,1,"));
}

TEST_F(Extract, ARerunThatReadsNothingKeepsTheEarlierOutputs) {
  save("a.jpg");
  records({"a.jpg", "--clean"});
  EXPECT_EQ(extract({"a.jpg", "-o", "out", "--pages", "2"}).status, 1);
  EXPECT_EQ(pictures_in("out").size(), 2);
  EXPECT_THAT(extract({"a.jpg", "-o", "out"}).out, HasSubstr("1 earlier output removed"));
}

TEST_F(Extract, AnEarlierOutputFolderIsNoInput) {
  save("in/a.jpg");
  extract({"in", "-o", "in/first", "--clean"});
  EXPECT_EQ(records({"in"}).size(), 1);
}

TEST_F(Extract, SaysThatAGreyPageIsNotCleaned) {
  cv::Mat grey;
  cv::extractChannel(sealed().image, grey, 1);
  save("a.jpg", grey);
  EXPECT_THAT(records({"a.jpg", "--clean"}).at(0).at("notes").dump(), HasSubstr("with any seals"));
}

TEST_F(Extract, BadFilesGetRecordsAndTheRestGoOn) {
  save("in/a-cut.jpg");
  fs::resize_file(root / "in/a-cut.jpg", fs::file_size(root / "in/a-cut.jpg") / 2);
  io::write_file(root / "in/b-empty.pdf", "");
  io::write_file(root / "in/c.ofd", "PK\3\4 OFD.xml");
  save("in/d.png");  // A JPEG, whatever its name.
  const std::vector<json> found = records({"in", "missing.jpg"}, 1);
  ASSERT_EQ(found.size(), 5U);
  const auto error = [&](int index) { return found[index].value("error", ""); };
  EXPECT_THAT(error(0), HasSubstr("ends"));
  EXPECT_THAT(error(1), HasSubstr("empty"));
  EXPECT_THAT(error(2), HasSubstr("OFD"));
  EXPECT_THAT(error(4), HasSubstr("No such file"));
  EXPECT_THAT(pictures_in("out"), ElementsAre("d.png.seal-1.png"));
}

TEST_F(Extract, APageOverTheLimitIsRefusedUntilTheLimitIsRaised) {
  save("a.jpg");
  EXPECT_THAT(records({"a.jpg", "--max-megapixels", "0.01"}, 1).at(0).value("error", ""), HasSubstr("limit"));
  EXPECT_EQ(records({"a.jpg"}).at(0).at("seals").size(), 1U);
}

TEST_F(Extract, OddNamesWorkFromAFileList) {
  const Words names = {"合同 1.jpg", "-\"it's\".jpg", "\xd3\xa1\xd5\xc2.jpg", std::string(251, 'n') + ".jpg"};
  std::string list = "\xef\xbb\xbf";
  for (const std::string& name : names) {
    save(name);
    list += name + "\r\n";
  }
  io::write_file(root / "list.txt", list);
  const std::vector<json> found = records({"--files-from", "list.txt"});
  ASSERT_EQ(found.size(), names.size());
  EXPECT_EQ(found[0].at("input"), names[0]);
  for (const json& record : found) EXPECT_FALSE(picture(record.at("seals").at(0).at("image")).empty());
}

TEST_F(Extract, ReadsTheChosenPages) {
  save_three_pages("a.tif");
  const std::vector<json> found = records({"a.tif", "--pages", "2-"});
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0].at("page"), 2);
  EXPECT_THAT(pictures_in("out"), ElementsAre("a.tif.p3.seal-1.png"));
  EXPECT_THAT(records({"a.tif", "--pages", "4"}, 1).at(0).value("error", ""), HasSubstr("the last is page 3"));
}

TEST_F(Extract, CleansADocumentIntoOneFileOrOneForEachPage) {
  save_three_pages("a.tif");
  std::vector<cv::Mat> pages;
  EXPECT_EQ(records({"a.tif", "--clean"}).at(1).at("clean"), "out/a.tif.clean.tif");
  ASSERT_TRUE(cv::imreadmulti(root / "out/a.tif.clean.tif", pages, cv::IMREAD_COLOR));
  EXPECT_GT(cv::mean(pages.at(2), sealed().mask)[1], 220);

  const std::vector<json> found = records({"a.tif", "--clean-format", "png"});
  EXPECT_EQ(found.at(2).at("clean"), "out/a.tif.p3.clean.png");
  for (const int index : {1, 2}) EXPECT_EQ(cv::norm(picture(found.at(index).at("clean")), pages.at(index)), 0);
}

TEST_F(Extract, TakesAPasswordFromAFileOrTheEnvironmentAndStoresItNowhere) {
  TestPdf pdf;
  pdf.page(pdf.cover(pdf.image(unsealed())));
  io::write_file(root / "a.pdf", encrypted(pdf.bytes(), "open sesame", Cipher::aes128));
  io::write_file(root / "password.txt", "open sesame\r\n");
  EXPECT_THAT(records({"a.pdf"}, 1).at(0).value("error", ""), HasSubstr("password"));
  EXPECT_EQ(records({"a.pdf", "--password-file", "password.txt"}).at(0).at("page"), 1);

  setenv("REDSEAL_PASSWORD", "open sesame", 1);
  EXPECT_EQ(records({"a.pdf", "--clean"}).at(0).at("clean"), "out/a.pdf.clean.pdf");
  unsetenv("REDSEAL_PASSWORD");
  for (const auto& entry : fs::recursive_directory_iterator(root / "out")) {
    EXPECT_FALSE(entry.is_regular_file() && text_of(entry).find("sesame") != std::string::npos) << entry;
  }
}

TEST_F(Extract, SummarisesForPeople) {
  cv::Mat grey;
  cv::cvtColor(sealed().image, grey, cv::COLOR_BGR2GRAY);
  save("in/a.jpg");
  save("in/b.jpg", grey);
  io::write_file(root / "in/notes.txt", "notes");
  const std::string out = extract({"in", "-o", "out"}).out;
  EXPECT_THAT(out, StartsWith("in/a.jpg: 1 seal\n  round, "));
  EXPECT_THAT(out, HasSubstr("1 seal on 2 pages in 2 documents: 1 sealed, 1 unsure.\n1 grey page"));
  EXPECT_THAT(out, HasSubstr("1 file skipped"));
}

TEST_F(Extract, WrongCommandsNameTheFaultAndWriteNothing) {
  io::write_file(root / "wide.txt", "\xff\xfe");
  const std::pair<Words, std::string> commands[] = {
      {{"a.jpg"}, "-o DIR"},
      {{"-o", "out"}, "name a file"},
      {{"a.jpg", "-o", "--json"}, "needs a value"},
      {{"a.jpg", "-o", "out", "--jso"}, "--jso"},
      {{"a.jpg", "-o", "out", "--jobs", "-1"}, "--jobs"},
      {{"a.jpg", "-o", "out", "--min-score", "nan"}, "--min-score"},
      {{"a.jpg", "-o", "out", "--pages", "0"}, "--pages"},
      {{"a.jpg", "-o", "out", "--colour", "red"}, "--colour"},
      {{"a.jpg", "-o", "out", "--shard", "3/2"}, "--shard"},
      {{"a.jpg", "-o", "out", "--model", "none.json"}, "none.json"},
      {{"a.jpg", "-o", "out", "--password-file", "wide.txt"}, "UTF-16"},
      {{"a.jpg", "-o", "out", "--report-only", "--unwrap"}, "--report-only"}};
  for (const auto& [words, fault] : commands) {
    const ExtractProcess::Ending ending = extract(words);
    EXPECT_EQ(ending.status, 2) << fault;
    EXPECT_THAT(ending.err, HasSubstr(fault));
  }
  EXPECT_FALSE(fs::exists(root / "out"));
}

TEST(ProgressLine, EstimatesFromTheWorkOfThisRunAlone) {
  const cli::Progress progress{.total = 1000, .done = 500, .reused = 400, .pages_read = 300};
  EXPECT_EQ(cli::progress_line(progress, 20, 80), "[##########          ] 500/1000 files  15.0 pages/s  0:01:40 left");
  EXPECT_EQ(cli::progress_line(progress, 20, 5), "[####");
}

}  // namespace
}  // namespace redseal::test
