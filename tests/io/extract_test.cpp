#include "redseal/extract.hpp"

#include <gtest/gtest.h>

#include <future>
#include <opencv2/imgproc.hpp>

#include "generator/generator.hpp"
#include "io/images.hpp"
#include "support/temp_folder.hpp"

namespace redseal {
namespace {

using namespace test;

const generator::Sheet& sheet() {
  static const generator::Sheet sealed = generator::render({.layout = generator::Layout::letter, .stamps = {{}}});
  return sealed;
}

void expect_the_seal(const PageResult& page) {
  ASSERT_EQ(page.seals.size(), 1);
  const cv::Rect truth = sheet().seals.front().box;
  EXPECT_GT((page.seals.front().box & truth).area(), 0.9 * (page.seals.front().box | truth).area());
}

void expect_no_seal(const cv::Mat& page) {
  const cv::Rect box = sheet().seals.front().box;
  EXPECT_GT(cv::PSNR(page(box), sheet().unsealed(box)), cv::PSNR(sheet().image(box), sheet().unsealed(box)) + 8);
}

io::Bytes blank_then_sealed() {
  return tiff_file({io::raster_from_mat(sheet().unsealed, 150), io::raster_from_mat(sheet().image, 150)});
}

TEST(Library, TakesMatricesOfEachKind) {
  expect_the_seal(extract(sheet().image));
  cv::Mat deep;
  cv::cvtColor(sheet().image, deep, cv::COLOR_BGR2BGRA);
  deep.convertTo(deep, CV_16U, 257);
  expect_the_seal(extract(deep));
  EXPECT_EQ(clean(deep).type(), CV_16UC4);
  EXPECT_FALSE(extract(noise({50, 50}, CV_8U)).colour);
  EXPECT_TRUE(fails_with("empty", [] { extract(cv::Mat()); }));
  EXPECT_TRUE(fails_with("CV_32FC3", [] { extract(cv::Mat(9, 9, CV_32FC3)); }));
}

TEST(Library, FindsTheSameSealInEveryFormat) {
  for (const io::Format format : kImageFormats) {
    SCOPED_TRACE(name(format));
    const std::vector<PageResult> pages = extract(saved(format, io::raster_from_mat(sheet().image, 150)));
    ASSERT_EQ(pages.size(), 1);
    expect_the_seal(pages.front());
  }
}

TEST(Library, NumbersPagesAndNamesABadOne) {
  io::Bytes file = blank_then_sealed();
  const std::vector<PageResult> pages = extract(file);
  ASSERT_EQ(pages.size(), 2);
  EXPECT_TRUE(pages[0].seals.empty());
  EXPECT_EQ(pages[1].page, 2);
  expect_the_seal(pages[1]);
  file.resize(file.size() * 9 / 10);
  EXPECT_TRUE(fails_with("page 2: the file ends", [&] { extract(file); }));
  EXPECT_TRUE(fails_with("absent.jpg: cannot read", [] { extract("absent.jpg"); }));
}

TEST(Library, CleansACopy) {
  const cv::Mat image = sheet().image.clone();
  expect_no_seal(clean(image));
  EXPECT_EQ(difference(image, sheet().image), 0);
  const std::vector<cv::Mat> pages = clean(blank_then_sealed());
  ASSERT_EQ(pages.size(), 2);
  EXPECT_EQ(difference(pages[0], sheet().unsealed), 0);
  expect_no_seal(pages[1]);
}

TEST(Library, CleansToAnyFileButTheInput) {
  const TempFolder folder;
  io::write_file(folder / "in.tif", blank_then_sealed());
  clean_to_file(folder / "in.tif", folder / "out.TIFF");
  expect_no_seal(pixels_of(io::read_file(folder / "out.TIFF"), 1));
  EXPECT_TRUE(fails_with("is the input", [&] { clean_to_file(folder / "in.tif", folder / "./in.tif"); }));
  EXPECT_TRUE(fails_with("names no format", [&] { clean_to_file(folder / "in.tif", folder / "out.txt"); }));
}

TEST(Library, ThreadsShareAModel) {
  const Model model = Model::builtin();
  const io::Bytes file = opencv_file(".jpg", sheet().image);
  const auto cutout = [&] { return extract(file, model).at(0).seals.at(0).image; };
  std::future<cv::Mat> results[] = {std::async(std::launch::async, cutout), std::async(std::launch::async, cutout)};
  const cv::Mat expected = cutout();
  for (std::future<cv::Mat>& result : results) EXPECT_EQ(difference(result.get(), expected), 0);
}

}  // namespace
}  // namespace redseal
