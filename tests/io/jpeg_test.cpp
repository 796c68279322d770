#include "io/jpeg.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cstdlib>
#include <opencv2/imgcodecs.hpp>

#include "image/reduce.hpp"
#include "io/images.hpp"
#include "io/jpeg/codec.hpp"
#include "support/between.hpp"

namespace redseal::io {
namespace {

using namespace test;

/// Flat paper with a noisy patch and a soft one.
cv::Mat sheet(cv::Size size, std::uint64_t seed) {
  cv::RNG random(seed);
  cv::Mat image(size, CV_8UC3, cv::Scalar(random.uniform(0, 256), random.uniform(0, 256), random.uniform(0, 256)));
  const cv::Size part = size / 3;
  noise(part, CV_8UC3, seed).copyTo(image({{part.width, 0}, part}));
  picture(part, seed).copyTo(image({{0, part.height}, part}));
  return image;
}

struct Coding {
  cv::Size subsampling{2, 2};
  int restart_interval = 0;
  bool progressive = false;
  bool arithmetic = false;
};

Bytes coded(const cv::Mat& bgr, Coding coding, int quality = 90) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  jpeg.image_width = bgr.cols;
  jpeg.image_height = bgr.rows;
  jpeg.input_components = 3;
  jpeg.in_color_space = JCS_EXT_BGR;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  jpeg.comp_info[0].h_samp_factor = coding.subsampling.width;
  jpeg.comp_info[0].v_samp_factor = coding.subsampling.height;
  jpeg.restart_interval = coding.restart_interval;
  jpeg.arith_code = coding.arithmetic ? TRUE : FALSE;
  if (coding.progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  for (int y = 0; y < bgr.rows; ++y) {
    auto* row = const_cast<JSAMPROW>(bgr.ptr(y));
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  Bytes file(bytes, bytes + size);
  std::free(bytes);
  return file;
}

RC_GTEST_PROP(Jpeg, AnyCodingGivesWhatLibjpegAloneGives, (std::uint64_t seed, bool progressive, bool arithmetic)) {
  const Coding coding{{between(1, 2), between(1, 2)}, between(0, 1) * between(1, 30), progressive, arithmetic};
  const Bytes file = coded(sheet({between(24, 300), between(24, 200)}, seed), coding, between(20, 100));
  RC_ASSERT(difference(pixels_of(file), cv::imdecode(file, cv::IMREAD_COLOR)) == 0);
}

TEST(Jpeg, TheOverviewIsTheSameAsReadInParts) {
  const Bytes upright = coded(sheet({1531, 1703}, 1), {});
  for (int orientation = 1; orientation <= 8; ++orientation) {
    const auto page = open_jpeg(with_exif(upright, orientation));
    const int reduction = overview_reduction(page->size());
    const int cut = 100 * reduction;
    cv::Mat parts;
    cv::hconcat(page->read({0, 0, cut, page->size().height}, reduction),
                page->read({{cut, 0}, page->bounds().br()}, reduction), parts);
    EXPECT_EQ(difference(page->read(page->bounds(), reduction), parts), 0) << orientation;
  }
}

TEST(Jpeg, ABadCodeBetweenRestartMarkersIsRefused) {
  Bytes file = coded(noise({320, 320}, CV_8UC3), {.restart_interval = 20});
  // No Huffman code is all ones.
  const std::size_t within = as_text(file).find("\xff\xd2") + 100;
  for (std::size_t i = 0; i < 16; ++i) file[within + i] = i % 2 == 0 ? 0xff : 0;
  EXPECT_TRUE(fails_with("bad Huffman code", [&] { pixels_of(file); }));
}

TEST(Jpeg, ALostRestartIntervalIsRefused) {
  Bytes file = coded(noise({160, 160}, CV_8UC3), {.restart_interval = 10});
  const auto marker = [&](std::string_view code) {
    return file.begin() + static_cast<std::ptrdiff_t>(as_text(file).find(code));
  };
  file.erase(marker("\xff\xd2"), marker("\xff\xd3"));
  EXPECT_TRUE(fails_with("damaged", [&] { pixels_of(file); }));
}

RC_GTEST_PROP(Jpeg, AnyAreaMatchesAWholeDecode, (std::uint64_t seed, bool progressive, bool subsampled)) {
  cv::RNG random(seed);
  const cv::Mat image = picture({random.uniform(40, 300), random.uniform(40, 90)}, seed);
  const Bytes file =
      with_exif(subsampled ? opencv_file(".jpg", image, {cv::IMWRITE_JPEG_PROGRESSIVE, progressive ? 1 : 0})
                           : encode_jpeg(image, 95),
                random.uniform(1, 9));
  const cv::Mat whole = cv::imdecode(file, cv::IMREAD_COLOR);
  const auto page = open_jpeg(file);
  RC_ASSERT(page->size() == whole.size());
  const cv::Rect area(cv::Point(random.uniform(0, 15), random.uniform(0, 15)),
                      cv::Point(whole.cols - random.uniform(0, 15), whole.rows - random.uniform(0, 15)));
  RC_ASSERT(difference(page->read(area, 1), whole(area)) == 0);
  const int reduction = 2 * random.uniform(1, 5);
  RC_ASSERT(difference(page->read(area, reduction), box_reduce(whole(area), {reduction, reduction})) <= 4);
}

TEST(Jpeg, OnlyAMissingEndMarkerIsForgiven) {
  Bytes file = opencv_file(".jpg", noise({64, 64}, CV_8UC3));
  const cv::Mat whole = pixels_of(file);
  file.resize(file.size() - 2);
  EXPECT_EQ(difference(pixels_of(file), whole), 0);
  file.resize(file.size() * 2 / 3);
  file.insert(file.end(), {0xff, 0xd9});
  EXPECT_TRUE(fails_with("the file ends after 50% of the image", [&] { pixels_of(file); }));
}

TEST(Jpeg, AProgressiveFileCutBetweenScansIsRefused) {
  Bytes file = opencv_file(".jpg", picture(), {cv::IMWRITE_JPEG_PROGRESSIVE, 1});
  file.resize(as_text(file).rfind("\xff\xc4"));
  EXPECT_TRUE(fails_with("ends before the last pass", [&] { pixels_of(file); }));
}

}  // namespace
}  // namespace redseal::io
