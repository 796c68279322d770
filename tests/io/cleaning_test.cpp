#include <gtest/gtest.h>

#include <opencv2/imgcodecs.hpp>

#include "io/images.hpp"
#include "io/jpeg.hpp"

namespace redseal::io {
namespace {

using namespace test;

constexpr double kLossyDecibels = 35;

Patch patch() { return grey_patch({18, 10, 26, 20}); }

void expect_only_the_patch_changes(Format format, int type, Space space) {
  SCOPED_TRACE(std::string(name(format)) + " " + cv::typeToString(type));
  Raster raster{
      noise({61, 40}, type), space, CV_MAT_CN(type) > channels(space) ? Alpha::straight : Alpha::none, {}, {}};
  // WebP drops the colour of wholly clear pixels.
  if (format == Format::webp) cv::max(raster.samples, 1, raster.samples);
  const Bytes file = saved(format, raster);
  const Bytes clean = cleaned(file, format, {patch()});
  EXPECT_LE(difference(pixels_of(clean), patched(pixels_of(file), patch())), 1);

  cv::Mat samples = open_document(clean)->raster(0).samples;
  ASSERT_EQ(samples.type(), type);
  raster.samples(patch().area).copyTo(samples(patch().area), patch().changed);
  EXPECT_EQ(difference(samples, raster.samples), 0);
}

TEST(Cleaning, ChangesNoOtherSampleInLosslessFormats) {
  for (const Format format : {Format::png, Format::tiff, Format::webp, Format::bmp, Format::jpeg2000}) {
    for (const int type : {CV_8UC3, CV_8UC4}) expect_only_the_patch_changes(format, type, Space::rgb);
  }
  for (const Format format : {Format::png, Format::tiff, Format::jpeg2000}) {
    for (const int type : {CV_16UC3, CV_16UC4}) expect_only_the_patch_changes(format, type, Space::rgb);
    for (const int type : {CV_8UC1, CV_8UC2, CV_16UC1}) expect_only_the_patch_changes(format, type, Space::grey);
  }
  for (const Format format : {Format::tiff, Format::jpeg2000}) {
    for (const int type : {CV_8UC4, CV_16UC4}) expect_only_the_patch_changes(format, type, Space::cmyk);
  }
}

TEST(Cleaning, KeepsFormatDpiAndColours) {
  Raster raster = raster_from_mat(picture(), 200);
  raster.tags.icc = wide_profile();
  for (const Format format : kImageFormats) {
    SCOPED_TRACE(name(format));
    const Bytes file = saved(format, raster);
    const Bytes clean = cleaned(file, format, {patch()});
    EXPECT_EQ(open_document(clean)->format(), format);
    const Tags tags = open_document(clean)->raster(0).tags;
    EXPECT_EQ(tags.dpi, cv::Size2d(200, 200));
    EXPECT_EQ(tags.icc, raster.tags.icc);
    EXPECT_GT(cv::PSNR(pixels_of(clean), patched(pixels_of(file), patch())), kLossyDecibels);
  }
}

TEST(Cleaning, WritesAnyFormatFromAnyOther) {
  const Bytes file = opencv_file(".png", picture({97, 65}));
  for (const Format format : kImageFormats) {
    const cv::Mat page = pixels_of(cleaned(file, format, {patch()}));
    EXPECT_GT(cv::PSNR(page, patched(pixels_of(file), patch())), kLossyDecibels) << name(format);
  }
}

TEST(Cleaning, WritesGreyAndAlphaInEveryFormat) {
  for (const int type : {CV_8UC1, CV_8UC2, CV_16UC2}) {
    const cv::Mat samples(48, 64, type, cv::Scalar::all(CV_MAT_DEPTH(type) == CV_8U ? 100 : 25700));
    const Bytes file = encode_png({samples, Space::grey, type == CV_8UC1 ? Alpha::none : Alpha::straight, {}, {}});
    for (const Format format : kImageFormats) {
      EXPECT_LE(difference(pixels_of(cleaned(file, format, {})), pixels_of(file)), 2) << name(format) << type;
    }
  }
}

TEST(Cleaning, LeavesNoShapeOfTheSealOnAClearGround) {
  Patch white = patch();
  white.pixels = cv::Scalar::all(255);
  cv::Mat image = cv::Mat::zeros(40, 60, CV_8UC4);
  image(white.area).setTo(cv::Scalar(0, 0, 255, 255), white.changed);
  const Bytes clean = cleaned(opencv_file(".png", image), Format::png, {white});
  EXPECT_EQ(cv::norm(cv::imdecode(clean, cv::IMREAD_UNCHANGED)), 0);
}

TEST(Cleaning, ALossyWebpStaysLossy) {
  const Bytes file = opencv_file(".webp", picture(), {cv::IMWRITE_WEBP_QUALITY, 80});
  EXPECT_TRUE(contains(cleaned(file, Format::webp, {patch()}), as_bytes("VP8 ")));
}

TEST(CleaningJpeg, KeepsTheBlocksAwayFromThePatch) {
  const Bytes file = opencv_file(".jpg", noise({120, 70}, CV_8UC3), {cv::IMWRITE_JPEG_PROGRESSIVE, 1});
  const cv::Mat before = cv::imdecode(file, cv::IMREAD_COLOR);
  const cv::Mat after = cv::imdecode(cleaned(file, Format::jpeg, {patch()}), cv::IMREAD_COLOR);
  EXPECT_EQ(difference(after.colRange(50, 120), before.colRange(50, 120)), 0);
  EXPECT_EQ(difference(after.rowRange(34, 70), before.rowRange(34, 70)), 0);
  EXPECT_NEAR(cv::mean(after(patch().area), patch().changed)[2], 150, 3);
}

TEST(CleaningJpeg, DropsMetadataAndWhatFollowsTheImage) {
  Bytes file = with_exif(encode_jpeg(picture(), 90), 1, "thumbnail");
  const Bytes second = encode_jpeg(picture({16, 16}), 90);
  file.insert(file.end(), second.begin(), second.end());
  for (const std::vector<Patch>& patches : {std::vector<Patch>(), {patch()}}) {
    const Bytes clean = cleaned(file, Format::jpeg, patches);
    EXPECT_FALSE(contains(clean, as_bytes("thumbnail")));
    EXPECT_FALSE(contains(clean, second));
  }
}

TEST(CleaningJpeg, ComesOutUprightWithoutATag) {
  // Only the first size is one of whole blocks.
  for (const cv::Size size : {cv::Size(96, 64), cv::Size(91, 64), cv::Size(91, 59)}) {
    for (int orientation = 1; orientation <= 8; ++orientation) {
      const Bytes file = with_exif(opencv_file(".jpg", picture(size)), orientation);
      const Bytes clean = cleaned(file, Format::jpeg, {patch()});
      EXPECT_FALSE(contains(clean, as_bytes("Exif")));
      const cv::Mat expected = patched(cv::imdecode(file, cv::IMREAD_COLOR), patch());
      EXPECT_GT(cv::PSNR(cv::imdecode(clean, cv::IMREAD_COLOR), expected), kLossyDecibels) << size << orientation;
    }
  }
}

TEST(CleaningJpeg, TurnsWholeBlocksWithoutLoss) {
  for (int orientation = 2; orientation <= 8; ++orientation) {
    const Bytes file =
        with_exif(opencv_file(".jpg", noise({48, 32}, CV_8UC3), {cv::IMWRITE_JPEG_QUALITY, 60}), orientation);
    // The decoder rounds a little differently along rows and columns.
    EXPECT_LE(difference(pixels_of(cleaned(file, Format::jpeg, {})), pixels_of(file)), 4) << orientation;
  }
}

TEST(CleaningJpeg, PatchesGreyAndCmyk) {
  for (const Space space : {Space::grey, Space::cmyk}) {
    const Bytes file = encode(Format::jpeg, {from_bgr(picture(), space, {}), space, Alpha::none, {}, {}});
    const cv::Mat page = pixels_of(cleaned(file, Format::jpeg, {patch()}));
    EXPECT_GT(cv::PSNR(page, patched(pixels_of(file), patch())), kLossyDecibels) << channels(space);
  }
}

}  // namespace
}  // namespace redseal::io
