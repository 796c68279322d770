#include <gtest/gtest.h>

#include <opencv2/imgcodecs.hpp>

#include "io/byte_order.hpp"
#include "io/images.hpp"
#include "io/mask_image.hpp"
#include "io/tiff/tiff_file.hpp"
#include "support/temp_folder.hpp"

namespace redseal::io {
namespace {

using namespace test;

/// Writes uncompressed pages of 32 by 16 pixels, tag by tag.
class TiffBuilder {
 public:
  TiffFile& start_page(int photometric, int samples, int bits) {
    tiff_.set_field(TIFFTAG_IMAGEWIDTH, 32);
    tiff_.set_field(TIFFTAG_IMAGELENGTH, 16);
    tiff_.set_field(TIFFTAG_PHOTOMETRIC, photometric);
    tiff_.set_field(TIFFTAG_SAMPLESPERPIXEL, samples);
    tiff_.set_field(TIFFTAG_BITSPERSAMPLE, bits);
    return tiff_;
  }

  Bytes finish_page(const std::vector<cv::Mat>& pieces) {
    const auto write = tiff_.tiled() ? LIBTIFF(TIFFWriteEncodedTile) : LIBTIFF(TIFFWriteEncodedStrip);
    std::uint32_t index = 0;
    for (const cv::Mat& piece : pieces) {
      write(tiff_.get(), index++, piece.clone().data, static_cast<tmsize_t>(piece.total() * piece.elemSize()));
    }
    LIBTIFF(TIFFWriteDirectory)(tiff_.get());
    return read_file(file_.temporary());
  }

 private:
  TempFolder folder_;
  AtomicFile file_{folder_ / "built.tif"};
  TiffFile tiff_{file_.descriptor(), "w"};
};

std::vector<Raster> three_pages() {
  return {raster_from_mat(noise({50, 40}, CV_16UC3, 1), 300), raster_from_mat(noise({60, 45}, CV_16UC3, 2), 200),
          raster_from_mat(noise({30, 20}, CV_8UC1, 3), 100)};
}

TEST(Tiff, ReadsEachPageInAnyOrder) {
  const std::vector<Raster> pages = three_pages();
  for (const std::string mode : {"wl", "wb", "w8"}) {
    const auto document = open_document(tiff_file(pages, mode));
    ASSERT_EQ(document->page_count(), 3);
    for (const int index : {2, 0, 1, 1, 0}) {
      EXPECT_EQ(difference(document->raster(index).samples, pages[index].samples), 0) << mode << index;
      EXPECT_EQ(document->raster(index).tags.dpi, pages[index].tags.dpi);
    }
  }
}

TEST(Tiff, TurnsAPageUpright) {
  Raster raster = raster_from_mat(picture(), {});
  raster.tags.orientation = Orientation::rotate_90;
  cv::Mat expected;
  cv::rotate(picture(), expected, cv::ROTATE_90_CLOCKWISE);
  const Patch patch = grey_patch({5, 60, 20, 20});
  EXPECT_EQ(difference(pixels_of(tiff_file({raster})), expected), 0);
  EXPECT_EQ(difference(pixels_of(cleaned(tiff_file({raster}), Format::tiff, {patch})), patched(expected, patch)), 0);
}

TEST(Tiff, ReadsTilesInSeparatePlanes) {
  const cv::Mat image = noise({32, 16}, CV_8UC3);
  cv::Mat planes[3];
  cv::split(image, planes);
  std::vector<cv::Mat> tiles;
  for (const int channel : {2, 1, 0}) {
    tiles.insert(tiles.end(), {planes[channel].colRange(0, 16), planes[channel].colRange(16, 32)});
  }
  TiffBuilder builder;
  TiffFile& tiff = builder.start_page(PHOTOMETRIC_RGB, 3, 8);
  tiff.set_field(TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE);
  tiff.set_field(TIFFTAG_TILEWIDTH, 16);
  tiff.set_field(TIFFTAG_TILELENGTH, 16);
  const Bytes file = builder.finish_page(tiles);
  EXPECT_EQ(difference(pixels_of(file), image), 0);
  EXPECT_EQ(difference(pixels_of(cleaned(file, Format::tiff, {})), image), 0);
}

TEST(Tiff, ReadsAPaletteOfEightOrSixteenBitColours) {
  for (const std::uint16_t full : {255, 65535}) {
    const std::uint16_t red[16] = {full, full};
    const std::uint16_t others[16] = {full};
    TiffBuilder builder;
    builder.start_page(PHOTOMETRIC_PALETTE, 1, 4).set_field(TIFFTAG_COLORMAP, red, others, others);
    const Bytes file = builder.finish_page({cv::Mat(16, 16, CV_8U, cv::Scalar(0x01))});
    const cv::Mat3b page = pixels_of(cleaned(file, Format::tiff, {}));
    EXPECT_EQ(page(3, 0), cv::Vec3b(255, 255, 255));
    EXPECT_EQ(page(3, 1), cv::Vec3b(0, 0, 255));
    EXPECT_EQ(cv::sum(read_mask_image(file).indices)[0], 16 * 16);
  }
}

TEST(Tiff, ReadsLab) {
  TiffBuilder builder;
  builder.start_page(PHOTOMETRIC_CIELAB, 3, 8);
  const Bytes file = builder.finish_page({cv::Mat(16, 32, CV_8SC3, cv::Scalar(127, 0, 0))});
  EXPECT_LE(difference(pixels_of(file), cv::Mat(16, 32, CV_8UC3, cv::Scalar::all(119))), 1);
}

TEST(Tiff, AThumbnailIsNoPageAndIsNotCopied) {
  const cv::Mat thumbnail = noise({32, 16}, CV_8U);
  TiffBuilder builder;
  builder.start_page(PHOTOMETRIC_MINISBLACK, 1, 8).set_field(TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE);
  builder.finish_page({thumbnail});
  builder.start_page(PHOTOMETRIC_MINISWHITE, 1, 1);
  const Bytes file = builder.finish_page({cv::Mat(16, 4, CV_8U, cv::Scalar(0x80))});
  ASSERT_EQ(open_document(file)->page_count(), 1);
  EXPECT_EQ(cv::Mat3b(pixels_of(file))(0, 0), cv::Vec3b(0, 0, 0));
  EXPECT_EQ(cv::Mat3b(pixels_of(file))(0, 1), cv::Vec3b(255, 255, 255));
  ASSERT_TRUE(contains(file, {thumbnail.data, thumbnail.total()}));
  EXPECT_FALSE(contains(cleaned(file, Format::tiff, {}), {thumbnail.data, thumbnail.total()}));
}

TEST(Tiff, ACutFileKeepsItsFirstPages) {
  Bytes file = tiff_file(three_pages());
  file.resize(file.size() * 2 / 3);
  const auto document = open_document(file);
  ASSERT_EQ(document->page_count(), 2);
  EXPECT_TRUE(fails_with("the file ends before this page", [&] { document->page(1); }));
  EXPECT_EQ(document->page(0)->size(), cv::Size(50, 40));
}

TEST(Tiff, ACutInTheProfileIsNoticed) {
  Raster raster = raster_from_mat(picture(), {});
  raster.tags.icc = wide_profile();
  Bytes file = tiff_file({raster});
  file.resize(file.size() - 100);
  EXPECT_TRUE(fails_with("the file ends", [&] { pixels_of(file); }));
}

TEST(Tiff, ADamagedPageCostsNoOther) {
  Bytes file = tiff_file(three_pages());
  std::fill_n(file.begin() + std::ssize(file) * 2 / 3, 100, 0);
  const auto document = open_document(file);
  EXPECT_TRUE(fails_with("damaged", [&] { document->page(1); }));
  EXPECT_EQ(document->page(2)->size(), cv::Size(30, 20));
}

TEST(Tiff, AListOfPagesThatLoopsEnds) {
  Bytes file = tiff_file({raster_from_mat(picture(), {})}, "wl");
  const std::size_t directory = little_endian(ByteView(file).subspan(4, 4));
  const std::size_t entries = little_endian(ByteView(file).subspan(directory, 2));
  std::copy_n(&file[4], 4, &file[directory + 2 + 12 * entries]);
  EXPECT_EQ(open_document(file)->page_count(), 1);
  EXPECT_EQ(difference(pixels_of(file), picture()), 0);
}

TEST(CleaningTiff, ChangesOnlyTheSealedPageAndDropsMetadata) {
  const std::vector<Raster> pages = three_pages();
  const Patch patch = grey_patch({10, 10, 20, 20});
  for (const std::string mode : {"wl", "wb"}) {
    const Bytes file = tiff_file(pages, mode);
    const Bytes clean = cleaned(file, Format::tiff, {patch}, 1);
    const auto document = open_document(clean);
    ASSERT_EQ(document->page_count(), 3);
    for (const int index : {0, 2}) EXPECT_EQ(difference(document->raster(index).samples, pages[index].samples), 0);
    for (const int index : {0, 1, 2}) EXPECT_EQ(document->raster(index).tags.dpi, pages[index].tags.dpi);
    EXPECT_EQ(difference(pixels_of(clean, 1), patched(pixels_of(file, 1), patch)), 0);
    EXPECT_FALSE(contains(clean, as_bytes("owner")));
  }
}

TEST(CleaningTiff, CopiesCompressedDataAsItIs) {
  for (const int compression : {COMPRESSION_JPEG, COMPRESSION_LZW, COMPRESSION_PACKBITS}) {
    const Bytes file = opencv_file(".tif", noise({64, 32}, CV_8UC3), {cv::IMWRITE_TIFF_COMPRESSION, compression});
    const Bytes clean = cleaned(file, Format::tiff, {});
    EXPECT_TRUE(contains(clean, ByteView(file).subspan(8, file.size() / 2))) << compression;
    EXPECT_EQ(difference(pixels_of(clean), pixels_of(file)), 0) << compression;
  }
}

TEST(CleaningTiff, BecomesAPdfOfTheSamePages) {
  const Patch patch = grey_patch({10, 10, 20, 20});
  const Bytes file = tiff_file({raster_from_mat(picture(), 150), raster_from_mat(picture({80, 120}, 2), 200)});
  const Bytes pdf = cleaned(file, Format::pdf, {patch}, 1);
  ASSERT_EQ(open_document(pdf)->page_count(), 2);
  EXPECT_GT(cv::PSNR(pixels_of(pdf, 0), picture()), 40);
  EXPECT_GT(cv::PSNR(pixels_of(pdf, 1), patched(pixels_of(file, 1), patch)), 40);
  EXPECT_NEAR(open_document(pdf)->page(1)->dpi().value_or(Dpi{}).value, 200, 0.1);
  EXPECT_EQ(difference(pixels_of(cleaned(pdf, Format::tiff, {}), 1), pixels_of(pdf, 1)), 0);
}

TEST(CleaningTiff, SeveralPagesDoNotGoIntoOneImage) {
  EXPECT_TRUE(fails_with("cannot hold 3 pages", [] { cleaned(tiff_file(three_pages()), Format::png, {}); }));
}

}  // namespace
}  // namespace redseal::io
