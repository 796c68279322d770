#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <sys/resource.h>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "io/byte_order.hpp"
#include "io/images.hpp"
#include "io/jpeg.hpp"
#include "io/mask_image.hpp"
#include "io/png.hpp"
#include "io/raster/lcms.hpp"
#include "support/temp_folder.hpp"

namespace redseal::io {
namespace {

using namespace test;

constexpr double kLossyDecibels = 36;

TEST(Reading, GivesWhatOpenCvWrote) {
  const cv::Mat image = noise({67, 45}, CV_8UC3);
  for (const std::string extension : {".png", ".tif", ".bmp", ".webp"}) {
    EXPECT_EQ(difference(pixels_of(opencv_file(extension, image)), image), 0) << extension;
  }
  EXPECT_GT(cv::PSNR(pixels_of(opencv_file(".jp2", picture())), picture()), kLossyDecibels);
}

TEST(Reading, GivesGreyAndSixteenBitsAsBgr) {
  const cv::Mat grey = noise({33, 20}, CV_8U);
  cv::Mat image;
  cv::cvtColor(grey, image, cv::COLOR_GRAY2BGR);
  EXPECT_EQ(difference(pixels_of(opencv_file(".bmp", grey)), image), 0);
  for (const std::string extension : {".png", ".tif"}) {
    cv::Mat deep;
    picture().convertTo(deep, CV_16U, 257, 100);
    EXPECT_EQ(difference(pixels_of(opencv_file(extension, deep)), picture()), 0) << extension;
    EXPECT_EQ(difference(pixels_of(opencv_file(extension, grey)), image), 0) << extension;
  }
}

TEST(Reading, LaysAlphaOnWhite) {
  cv::Mat4b image(8, 8, cv::Vec4b(0, 0, 255, 0));
  image(0, 1) = {0, 100, 200, 102};
  for (const std::string extension : {".png", ".tif", ".webp"}) {
    const cv::Mat3b page = pixels_of(opencv_file(extension, image));
    EXPECT_EQ(page(0, 0), cv::Vec3b(255, 255, 255)) << extension;
    EXPECT_EQ(page(0, 1), cv::Vec3b(153, 193, 233)) << extension;
  }
}

Bytes riff_chunk(std::string_view type, Bytes start, ByteView rest = {}) {
  append(start, rest);
  Bytes chunk(type.begin(), type.end());
  for (const int shift : {0, 8, 16, 24}) chunk.push_back(start.size() >> shift);
  append(chunk, start);
  return chunk;
}

TEST(Reading, PlacesTheFirstFrameOfAWebpAnimationOnItsCanvas) {
  const cv::Mat frame = noise({10, 8}, CV_8UC3);
  const Bytes still = opencv_file(".webp", frame);
  Bytes chunks = riff_chunk("VP8X", {2, 0, 0, 0, 29, 0, 0, 19, 0, 0});
  append(chunks, riff_chunk("ANIM", Bytes(6)));
  append(chunks, riff_chunk("ANMF", {2, 0, 0, 3, 0, 0, 9, 0, 0, 7, 0, 0, 1, 0, 0, 0}, ByteView(still).subspan(12)));
  cv::Mat expected(20, 30, CV_8UC3, cv::Scalar::all(255));
  frame.copyTo(expected({4, 6, 10, 8}));
  EXPECT_EQ(difference(pixels_of(riff_chunk("RIFF", {'W', 'E', 'B', 'P'}, chunks)), expected), 0);
}

TEST(Reading, EachPageMayBeLargerThanTheLast) {
  for (const int side : {700, 1000, 1500, 700}) {
    const cv::Mat image = noise({side, side}, CV_8UC3);
    EXPECT_EQ(difference(pixels_of(opencv_file(".bmp", image)), image), 0) << side;
  }
}

TEST(Reading, KnowsTheDpiOrThatThereIsNone) {
  for (const Format format : kImageFormats) {
    SCOPED_TRACE(name(format));
    const auto document = open_document(saved(format, raster_from_mat(picture(), 300)));
    EXPECT_EQ(document->format(), format);
    EXPECT_EQ(document->page(0)->dpi().value_or(Dpi{}).value, 300);
    EXPECT_FALSE(open_document(saved(format, raster_from_mat(picture(), {})))->page(0)->dpi());
  }
}

TEST(Reading, ConvertsAProfileInEveryFormat) {
  Raster raster;
  raster.tags.icc = wide_profile();
  raster.samples = from_bgr(picture(), Space::rgb, raster.tags.icc);
  ASSERT_LT(cv::PSNR(mat_from_raster(raster), picture()), 28);
  for (const Format format : kImageFormats) {
    EXPECT_GT(cv::PSNR(pixels_of(saved(format, raster)), picture()), kLossyDecibels) << name(format);
  }
}

TEST(Reading, ConvertsCmyk) {
  const Raster raster{cv::Mat(16, 16, CV_8UC4, cv::Scalar(0, 255, 204, 51)), Space::cmyk, Alpha::none, {}, {}};
  const cv::Mat red(16, 16, CV_8UC3, cv::Scalar(41, 0, 204));
  for (const Format format : kImageFormats)
    EXPECT_LE(difference(pixels_of(saved(format, raster)), red), 3) << name(format);
}

TEST(Reading, BlackPrintInCmykIsGreyInTheOverview) {
  cv::Mat image(4, 4, CV_8UC3, cv::Scalar::all(255));
  image.rowRange(0, 2) = cv::Scalar(1, 1, 5);
  const Bytes file = tiff_file({{from_bgr(image, Space::cmyk, {}), Space::cmyk, Alpha::none, {}, {}}});
  EXPECT_EQ(open_document(file)->page(0)->read({0, 0, 4, 4}, 4).at<cv::Vec3b>(0), cv::Vec3b(128, 128, 130));
}

TEST(Reading, ConvertsYccInJpeg2000) {
  constexpr std::uint8_t kYcc = 18;
  Bytes file = encode_jpeg2000({cv::Mat(40, 40, CV_8UC3, cv::Scalar(76, 85, 255)), Space::rgb, Alpha::none, {}, {}});
  file[as_text(file).find("colr") + 10] = kYcc;
  EXPECT_LE(difference(pixels_of(file), cv::Mat(40, 40, CV_8UC3, cv::Scalar(0, 0, 255))), 1);
}

TEST(Damage, ACodestreamCutBetweenTilesIsRefused) {
  const Bytes file = encode_jpeg2000(raster_from_mat(picture({600, 40}), {}));
  Bytes codestream(file.begin() + static_cast<std::ptrdiff_t>(as_text(file).find("\xff\x4f\xff\x51")), file.end());
  EXPECT_EQ(difference(pixels_of(codestream), picture({600, 40})), 0);
  codestream.resize(as_text(codestream).rfind("\xff\x90"));
  EXPECT_TRUE(fails_with("the file ends", [&] { pixels_of(codestream); }));
}

TEST(Colour, MatrixProfilesAgreeWithLittleCms) {
  const cv::Mat rgb = noise({64, 64}, CV_8UC3);
  for (const double gamma : {1.0, 1.8, 2.2}) {
    const Bytes icc = wide_profile(gamma);
    const Transform reference =
        owned(cmsCreateTransform(open_profile(icc).get(), TYPE_RGB_8, Profile(cmsCreate_sRGBProfile()).get(),
                                 TYPE_BGR_8, INTENT_PERCEPTUAL, cmsFLAGS_NOOPTIMIZE));
    cv::Mat expected(rgb.size(), CV_8UC3);
    cmsDoTransform(reference.get(), rgb.data, expected.data, rgb.total());
    EXPECT_LE(difference(to_bgr(rgb, icc), expected), 1) << gamma;
  }
}

TEST(Colour, ADamagedProfileIsIgnored) {
  Bytes icc = wide_profile();
  icc.resize(icc.size() / 2);
  const cv::Mat rgb = noise({8, 8}, CV_8UC3);
  EXPECT_EQ(difference(to_bgr(rgb, icc), to_bgr(rgb, {})), 0);
}

TEST(Damage, ACutFileIsNeverASuccess) {
  for (const Format format : kImageFormats) {
    const Bytes whole = saved(format, raster_from_mat(noise({64, 48}, CV_8UC3), {}));
    for (const std::size_t percent : {1, 10, 35, 60, 95}) {
      const Bytes cut(whole.begin(), whole.begin() + std::ssize(whole) * percent / 100);
      EXPECT_TRUE(fails_with("the file ends", [&] { pixels_of(cut); })) << name(format) << " at " << percent;
    }
  }
}

TEST(Damage, AChangedByteInAPngIsNoticed) {
  Bytes file = encode_png(noise({32, 32}, CV_8UC3));
  file[file.size() / 2] ^= 1;
  EXPECT_TRUE(fails_with("checksum", [&] { pixels_of(file); }));
}

RC_GTEST_PROP(Damage, ChangedBytesGiveAPageOrAnError, (std::uint64_t seed)) {
  constexpr Format kFormats[] = {Format::jpeg, Format::png, Format::tiff, Format::bmp};
  cv::RNG random(seed);
  Bytes file = saved(kFormats[random.uniform(0, 4)], raster_from_mat(picture({12, 12}), 300));
  for (int i = 0; i < 3; ++i) file[random(file.size())] = random(256);
  try {
    const auto page = open_document(file, {1, {}})->page(0);
    RC_ASSERT(page->read(page->bounds(), 1).size() == page->size());
  } catch (const Error& error) {
    RC_ASSERT(!std::string_view(error.what()).empty());
  }
}

TEST(Opening, NamesWhatIsWrong) {
  const auto open = [](std::string_view text) { return [text] { open_document(Bytes(text.begin(), text.end())); }; };
  EXPECT_TRUE(fails_with("the file is empty", open("")));
  EXPECT_TRUE(fails_with("OFD files are not supported", open("PK\3\4 OFD.xml")));
  EXPECT_TRUE(fails_with("this is not a JPEG", open("BMW service notes, page one")));
  EXPECT_TRUE(fails_with("No such file", [] { open_document(TempFolder() / "absent.jpg"); }));
}

TEST(Opening, GoesByContentNotByName) {
  const TempFolder folder;
  write_file(folder / "印章 \xff.JPG", opencv_file(".tif", picture()));
  EXPECT_EQ(open_document(folder / "印章 \xff.JPG")->format(), Format::tiff);
}

TEST(Limit, RefusesALargerPageInEveryFormat) {
  for (const Format format : kImageFormats) {
    const Bytes file = saved(format, raster_from_mat(picture({100, 100}), {}));
    EXPECT_EQ(open_document(file, {0.01, {}})->page(0)->size(), cv::Size(100, 100));
    EXPECT_TRUE(fails_with("over the limit", [&] { open_document(file, {0.009, {}})->page(0); })) << name(format);
  }
}

TEST(Limit, RefusesAHugeFileWithoutReadingIt) {
  const auto peak_megabytes = [] {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
  };
  const TempFolder folder;
  Bytes file = opencv_file(".bmp", picture());
  file[19] = file[23] = 80;  // Adds 20,480 to each side.
  write_file(folder / "huge.bmp", file);
  std::filesystem::resize_file(folder / "huge.bmp", 1300 << 20);
  const auto before = peak_megabytes();
  EXPECT_TRUE(fails_with("limit of 300 megapixels", [&] { open_document(folder / "huge.bmp")->page(0); }));
  EXPECT_LT(peak_megabytes() - before, 100);
}

RC_GTEST_PROP(EncodePng, OpenCvReadsTheSameImage, (std::uint64_t seed)) {
  cv::RNG random(seed);
  const int type = *rc::gen::element(CV_8UC1, CV_8UC3, CV_8UC4);
  const cv::Mat image = noise({random.uniform(2, 200), random.uniform(1, 200)}, type, seed);
  const cv::Mat view = image.colRange(1, image.cols);
  const Bytes file = encode_png(view);
  RC_ASSERT(difference(cv::imdecode(file, cv::IMREAD_UNCHANGED), view) == 0);
  RC_ASSERT(difference(read_mask_image(file).pixels, view) == 0);
}

TEST(MaskImage, KeepsSixteenBitLabels) {
  const cv::Mat labels = noise({9, 7}, CV_16U);
  EXPECT_EQ(difference(read_mask_image(opencv_file(".png", labels)).pixels, labels), 0);
}

}  // namespace
}  // namespace redseal::io
