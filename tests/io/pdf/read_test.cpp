#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <opencv2/imgproc.hpp>

#include "io/jpeg.hpp"
#include "redseal/error.hpp"
#include "test_pdf.hpp"

namespace redseal::test {
namespace {

using testing::HasSubstr;

const cv::Size kScan(288, 192);  // 144 dpi.
const std::string kRedSquare = " 1 0 0 rg 12 12 24 24 re f ";

auto fails_with(const std::string& words) { return testing::ThrowsMessage<Error>(HasSubstr(words)); }
cv::Mat white(cv::Size size = kScan) { return {size, CV_8UC3, cv::Scalar::all(255)}; }

/// The red area of the first page in square points.
double red_area(const TestPdf& pdf) {
  const cv::Mat pixels = pixels_of(*pdf.open());
  return red_in(pixels) * 144.0 * 96 / static_cast<double>(pixels.total());
}

TEST(PdfScan, IsItsJpegEvenUnderInvisibleText) {
  const io::Bytes jpeg = io::encode_jpeg(noise(kScan), 80);
  TestPdf pdf;
  pdf.page("BT/F 9 Tf(under)Tj ET" + pdf.cover(pdf.jpeg(jpeg, kScan)) +
           pdf.draw(pdf.form("BT/F 9 Tf 3 Tr(over)Tj ET")));
  EXPECT_EQ(largest_difference(pixels_of(*pdf.open()), pixels_of(*io::open_document(jpeg))), 0);
  EXPECT_DOUBLE_EQ(pdf.open()->page(0)->dpi()->value, 144);
  EXPECT_EQ(pdf.open()->page(0)->dpi()->source, DpiSource::pdf);
}

TEST(PdfScan, MayBeAJpegInsideAnotherFilter) {
  const io::Bytes jpeg = io::encode_jpeg(noise(kScan), 80);
  std::string hex;
  for (const int byte : jpeg) hex += fmt::format("{:02x}", byte);
  TestPdf pdf;
  pdf.page(pdf.cover(pdf.jpeg({hex.begin(), hex.end()}, kScan, "/Filter[/ASCIIHexDecode/DCTDecode]")));
  EXPECT_EQ(largest_difference(pixels_of(*pdf.open()), pixels_of(*io::open_document(jpeg))), 0);
}

RC_GTEST_PROP(PdfScan, IsTurnedAsAViewerTurnsIt, ()) {
  const std::string placement =
      *rc::gen::element<std::string>("144 0 0 96 0 0", "-144 0 0 96 144 0", "144 0 0 -96 0 96", "-144 0 0 -96 144 96",
                                     "0 96 144 0 0 0", "0 -96 144 0 0 96", "0 96 -144 0 144 0", "0 -96 -144 0 144 96");
  const std::string rotation = fmt::format("/Rotate {}", 90 * *rc::gen::inRange(-4, 8));
  const cv::Mat scan = noise(placement.starts_with("0") ? cv::Size(4, 6) : cv::Size(6, 4));
  TestPdf pdf;
  const std::string contents = placement + " cm" + pdf.draw(pdf.image(scan));
  pdf.page(contents, rotation);
  pdf.page(contents + "0 0 0.001 0.001 re f", rotation);  // A speck, so that Poppler draws the page.
  const cv::Mat taken = pixels_of(*pdf.open(), 0);
  cv::Mat shown;
  cv::resize(pdf.open()->page(1)->read(pdf.open()->page(1)->bounds(), 10), shown, taken.size(), 0, 0,
             cv::INTER_NEAREST_EXACT);
  RC_ASSERT(taken.total() == scan.total());
  RC_ASSERT(largest_difference(taken, shown) == 0);
}

TEST(PdfScan, FollowsItsDecodeArrayAndItsPalette) {
  const cv::Mat colours = noise(kScan);
  const cv::Mat indices = noise(kScan, CV_8U) & 1;
  TestPdf pdf;
  pdf.page(pdf.cover(pdf.image(colours, "/Decode[1 0 1 0 1 0]")));
  pdf.page(pdf.cover(pdf.image(indices, "/ColorSpace[/Indexed/DeviceRGB 1<ffffff ff0000>]")));
  EXPECT_EQ(largest_difference(pixels_of(*pdf.open(), 0), ~colours), 0);
  EXPECT_EQ(largest_difference(pixels_of(*pdf.open(), 1), white().setTo(cv::Scalar(0, 0, 255), indices)), 0);
}

TEST(PdfScan, ShowsWhatLiesOverItAndThroughIt) {
  TestPdf overlaid;
  overlaid.page(overlaid.cover(overlaid.image(white())) + kRedSquare);
  EXPECT_NEAR(red_area(overlaid), 24 * 24, 30);
  TestPdf clear;
  clear.page(kRedSquare + clear.cover(clear.image(cv::Mat::zeros(kScan, CV_8UC4))));
  EXPECT_NEAR(red_area(clear), 24 * 24, 30);
  TestPdf multiplied;
  multiplied.resources = "/ExtGState<</M<</BM/Multiply>>>>";
  multiplied.page(kRedSquare + "/M gs" + multiplied.cover(multiplied.image(white())));
  EXPECT_NEAR(red_area(multiplied), 24 * 24, 30);
}

TEST(PdfScan, IsCutToTheCropBox) {
  const cv::Mat scan = noise({576, 384});
  TestPdf pdf;
  pdf.page(pdf.cover(pdf.image(scan)), "/CropBox[72 0 144 48]");
  EXPECT_EQ(largest_difference(pixels_of(*pdf.open()), scan({288, 192, 288, 192})), 0);
}

TEST(PdfPage, ShowsStampsAndSignaturesUnlessHidden) {
  for (const auto& [kind, area] : {std::pair{"/Stamp", 576}, {"/Widget/FT/Sig", 576}, {"/Stamp/F 2", 0}}) {
    TestPdf pdf;
    pdf.page(pdf.cover(pdf.image(white())),
             fmt::format("/Annots[<</Subtype{}/Rect[0 0 144 96]/AP<</N {}>>>>]", kind, pdf.form(kRedSquare)));
    EXPECT_NEAR(red_area(pdf), area, 30) << kind;
  }
}

TEST(PdfPage, HidesALayerThatIsSwitchedOff) {
  TestPdf pdf;
  const std::string layer = pdf.object("<</Type/OCG/Name(seal)>>");
  pdf.catalogue = fmt::format("/OCProperties<</OCGs[{0}]/D<</OFF[{0}]>>>>", layer);
  pdf.page(pdf.draw(pdf.form(kRedSquare, "/OC " + layer)));
  EXPECT_EQ(red_area(pdf), 0);
}

TEST(PdfPage, IsAsFineAsItsFinestImage) {
  TestPdf pdf;
  pdf.page(kRedSquare);
  pdf.page("18 0 0 18 9 9 cm" + pdf.draw(pdf.image(white({150, 150}))));
  EXPECT_EQ(pdf.open()->page(0)->size(), cv::Size(600, 400));
  EXPECT_EQ(pdf.open()->page(1)->size(), cv::Size(1200, 800));
  EXPECT_DOUBLE_EQ(pdf.open()->page(1)->dpi()->value, 600);
}

RC_GTEST_PROP(PdfPage, HasRegionsThatAreCutsOfTheWhole, ()) {
  TestPdf pdf;
  pdf.page("0 0 1 rg 12 6 96 78 re f" + kRedSquare);
  const std::unique_ptr<Page> page = pdf.open()->page(0);
  const auto point = [] { return cv::Point(*rc::gen::inRange(0, 300), *rc::gen::inRange(0, 200)); };
  const cv::Rect area(point(), cv::Size(point()) + cv::Size(4, 4));
  const int reduction = *rc::gen::element(1, 2, 4);
  RC_PRE((area & page->bounds()) == area);
  RC_ASSERT(largest_difference(page->read(area, reduction),
                               MatPage(page->read(page->bounds(), 1)).read(area, reduction)) == 0);
}

TEST(PdfDamage, CostsOnlyThePageItIsOn) {
  io::Bytes cut = io::encode_jpeg(noise(kScan), 80);
  cut.resize(cut.size() / 2);
  const std::string image = "/Subtype/Image/Width 288/Height 192/ColorSpace/DeviceGray/BitsPerComponent ";
  TestPdf pdf;
  pdf.page(pdf.cover(pdf.jpeg(cut, kScan)));
  pdf.page(pdf.cover(pdf.jpeg(cut, kScan)) + kRedSquare);
  pdf.page(pdf.cover(pdf.stream(image + "8", std::string(288 * 48, 'x'))));
  pdf.page(pdf.cover(pdf.stream(image + "8/Filter/JPXDecode", "nonsense")));
  pdf.page(pdf.cover(pdf.stream(image + "1/Filter/JBIG2Decode", "nonsense, and more of it")));
  pdf.page(pdf.cover(pdf.stream(image + "8/Filter/FlateDecode", "nonsense")));
  pdf.page(pdf.cover("999 0 R"));
  const std::string itself = pdf.draw(fmt::format("{} 0 R", std::stoi(pdf.object("null")) + 1));
  pdf.form(itself);
  pdf.page(itself);
  pdf.page(kRedSquare);
  const std::unique_ptr<io::Document> document = pdf.open();
  int page = 0;
  for (const char* cause : {"ends after", "ends after", "ends after 25%", "JPEG 2000", "JBIG2", "cannot be unpacked",
                            "is missing", "without end"}) {
    EXPECT_THAT([&] { pixels_of(*document, page); }, fails_with(cause)) << page;
    ++page;
  }
  EXPECT_GT(red_in(pixels_of(*document, page)), 0);
}

TEST(PdfDamage, ALostPageKeepsItsNumber) {
  TestPdf pdf;
  pdf.page(kRedSquare);
  pdf.page(kRedSquare);
  std::string text(io::as_text(pdf.bytes()));
  text.replace(text.find("/Kids[5 0 R"), 11, "/Kids[9 0 R");
  const std::unique_ptr<io::Document> document = io::open_document(io::Bytes(text.begin(), text.end()));
  ASSERT_EQ(document->page_count(), 2);
  EXPECT_THAT([&] { document->page(0); }, fails_with("the page is missing"));
  EXPECT_GT(red_in(pixels_of(*document, 1)), 0);
}

TEST(PdfDamage, WrongOffsetsAreRepaired) {
  TestPdf pdf;
  pdf.page(kRedSquare);
  io::Bytes shifted = pdf.bytes();
  shifted.insert(shifted.begin() + 9, 50, '\n');
  EXPECT_EQ(largest_difference(pixels_of(*io::open_document(shifted)), pixels_of(*pdf.open())), 0);
}

RC_GTEST_PROP(PdfDamage, IsFoundInAFileCutAnywhere, ()) {
  TestPdf pdf;
  pdf.page(kRedSquare);
  io::Bytes bytes = pdf.bytes();
  bytes.resize(*rc::gen::inRange<std::size_t>(0, io::as_text(bytes).rfind("startxref")));
  RC_ASSERT_THROWS_AS(io::open_document(bytes), Error);
}

RC_GTEST_PROP(PdfDamage, GivesAPageOrAnError, ()) {
  TestPdf pdf;
  pdf.page(pdf.cover(pdf.image(noise({3, 2}))) + pdf.draw(pdf.form(kRedSquare)));
  io::Bytes bytes = pdf.bytes();
  bytes[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()))] =
      *rc::gen::elementOf(std::string("09-./[(<x "));
  try {
    RC_ASSERT(!pixels_of(*io::open_document(bytes, {2, ""})).empty());
  } catch (const Error& error) {
    RC_ASSERT(!std::string_view(error.what()).empty());
  }
}

TEST(PdfLimit, RefusesAHugePageOrImage) {
  TestPdf pdf;
  pdf.page(kRedSquare, "/MediaBox[0 0 14400 14400]");
  pdf.page(
      pdf.cover(pdf.stream("/Subtype/Image/Width 90000/Height 60000/ColorSpace/DeviceGray/BitsPerComponent 8", "")));
  pdf.page(pdf.cover(pdf.image(white())));
  EXPECT_THAT([&] { pdf.open()->page(0); }, fails_with("over the limit"));
  EXPECT_THAT([&] { pdf.open()->page(1); }, fails_with("over the limit"));
  EXPECT_THAT([&] { pdf.open({0.05, ""})->page(2); }, fails_with("over the limit"));
}

TEST(PdfPassword, OpensEachCipher) {
  TestPdf pdf;
  pdf.page(pdf.cover(pdf.image(noise(kScan))) + kRedSquare);
  for (const Cipher cipher : {Cipher::rc4, Cipher::aes128, Cipher::aes256}) {
    const io::Bytes locked = encrypted(pdf.bytes(), "印章", cipher);
    EXPECT_EQ(largest_difference(pixels_of(*io::open_document(locked, {1, "印章"})), pixels_of(*pdf.open())), 0);
    EXPECT_THAT([&] { io::open_document(locked); }, fails_with("needs a password"));
    EXPECT_THAT([&] { io::open_document(locked, {1, "wrong"}); }, fails_with("password does not open"));
  }
}

TEST(PdfPassword, DoesNotLockOutAFileThatNeedsNone) {
  TestPdf pdf;
  pdf.page(kRedSquare);
  EXPECT_EQ(io::open_document(encrypted(pdf.bytes(), "", Cipher::aes128), {1, "another file's"})->page_count(), 1);
}

}  // namespace
}  // namespace redseal::test
