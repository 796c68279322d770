#include <fmt/core.h>
#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "io/jpeg.hpp"
#include "support/temp_folder.hpp"
#include "test_pdf.hpp"

namespace redseal::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const cv::Size kScan(432, 288);  // 216 dpi.
const cv::Scalar kInk(50, 40, 220, 255);
const cv::Scalar kPaper(240, 244, 246, 255);
const std::string kText = " BT/F 9 Tf 0 g 10 44 Td(Signed and sealed today)Tj ET ";
const std::string kVectorSeal =
    " q .86 .16 .2 RG .86 .16 .2 rg 2 w 75 27 42 42 re S 80 54 32 10 re f BT/F 9 Tf 84 32 Td(SEAL)Tj ET Q ";

cv::Mat seal_shape() {
  cv::Mat shape = cv::Mat::zeros(kScan, CV_8U);
  cv::circle(shape, {288, 144}, 60, 255, 6);
  cv::circle(shape, {288, 120}, 15, 255, cv::FILLED);
  return shape;
}

cv::Mat filled(const cv::Scalar& colour, int type = CV_8UC3) { return {kScan, type, colour}; }
cv::Mat sealed(const cv::Mat& page) { return page.clone().setTo(kInk, seal_shape()); }
cv::Mat seal_alone() { return sealed(filled({}, CV_8UC4))({216, 72, 144, 144}).clone(); }
std::string place_seal(TestPdf& pdf, const std::string& image) {
  return " q 48 0 0 48 72 24 cm" + pdf.draw(image) + "Q ";
}

/// Cleans with the patch that a perfect extractor would make.
class PdfClean : public testing::Test {
 protected:
  /// The last page shows what the first should become.
  void clean(const io::Bytes& bytes, const ReadOptions& options = {}) {
    const std::unique_ptr<io::Document> document = io::open_document(bytes, options);
    before = pixels_of(*document);
    cv::resize(pixels_of(*document, document->page_count() - 1), wanted, before.size());
    cv::Mat difference;
    cv::absdiff(before, wanted, difference);
    cv::transform(difference, difference, cv::Matx13f(1, 1, 1));
    const cv::Rect area = cv::boundingRect(difference > 120) - cv::Point(3, 3) + cv::Size(6, 6);
    ASSERT_GT(red_in(before(area)), 500);
    const Patch patch{area, wanted(area), difference(area) > 4};

    const TempFolder folder;
    const std::unique_ptr<io::Cleaner> cleaner = document->cleaner(io::Format::pdf);
    cleaner->clean_page(0, *document->page(0), {&patch, 1});
    notes = cleaner->write(folder / "clean.pdf");
    file = io::read_file(folder / "clean.pdf");
    result = io::open_document(file, options);
    EXPECT_EQ(result->page_count(), document->page_count());
    cv::resize(pixels_of(*result), after, before.size());
    EXPECT_EQ(red_in(after), red_in(wanted));
    EXPECT_GT(cv::PSNR(after, wanted), 35);
  }
  void clean() { clean(pdf.bytes()); }

  /// Adds a page with the seal, and one without.
  void pages(const std::string& under, const std::string& seal, const std::string& over = "") {
    pdf.page(under + seal + over);
    pdf.page(under + over);
  }

  bool holds(const std::string& text) const { return everything_in(file).find(text) != std::string::npos; }
  bool holds_ink() const { return holds(samples_of({1, 3, CV_8UC3, kInk})); }
  /// Both pages still have their text, and nothing had to become a picture.
  void expect_text_kept() const {
    EXPECT_THAT(everything_in(file),
                testing::Truly([](const std::string& all) { return all.find("(Signed") != all.rfind("(Signed"); }));
    EXPECT_THAT(notes, IsEmpty());
  }

  TestPdf pdf;
  cv::Mat before;
  cv::Mat wanted;
  cv::Mat after;
  io::Bytes file;
  std::unique_ptr<io::Document> result;
  std::vector<std::string> notes;
};

TEST_F(PdfClean, PatchesATurnedJpegAndKeepsItsTextAndOtherPages) {
  cv::Mat page = filled(kPaper);
  cv::cvtColor(noise({100, 288}, CV_8U), page.colRange(0, 100), cv::COLOR_GRAY2BGR);
  const io::Bytes with_seal = io::encode_jpeg(sealed(page), 95);
  const io::Bytes without = io::encode_jpeg(page, 95);
  pdf.page(pdf.cover(pdf.jpeg(with_seal, kScan)) + "0 0 144 96 re W n 3 Tr" + kText,
           "/Rotate 90/Thumb " + pdf.image(sealed(page)));
  pdf.page(pdf.cover(pdf.jpeg(without, kScan)) + "3 Tr" + kText, "/Rotate 90");
  clean();
  expect_text_kept();
  EXPECT_EQ(largest_difference(after.rowRange(0, 150), before.rowRange(0, 150)), 0);
  EXPECT_TRUE(holds(std::string(io::as_text(without))));
  EXPECT_FALSE(holds(std::string(io::as_text(with_seal))));
  EXPECT_FALSE(holds_ink());
}

TEST_F(PdfClean, PatchesALosslessScanExactlyAndDropsACopyBeneathIt) {
  pdf.page(pdf.cover(pdf.image(sealed(filled(kPaper)))) + pdf.cover(pdf.image(sealed(filled(kPaper)))));
  pdf.page(pdf.cover(pdf.image(filled(kPaper))));
  clean();
  EXPECT_EQ(largest_difference(after, wanted), 0);
  EXPECT_FALSE(holds_ink());
}

TEST_F(PdfClean, RetouchesAScanUnderVisibleText) {
  pdf.page(pdf.cover(pdf.image(sealed(filled(kPaper)))) + kText);
  pdf.page(pdf.cover(pdf.image(filled(kPaper))) + kText);
  clean();
  expect_text_kept();
  EXPECT_FALSE(holds_ink());
}

TEST_F(PdfClean, TakesASealOutOfEachLayerOfAScan) {
  cv::Mat lower = filled(kPaper);
  sealed(lower).rowRange(144, 288).copyTo(lower.rowRange(144, 288));
  cv::Mat heading = cv::Mat::zeros(kScan, CV_8U);
  heading({20, 20, 150, 20}) = 255;
  cv::Mat upper = seal_shape() | heading;
  upper.rowRange(144, 288) = 0;
  pdf.page(pdf.cover(pdf.image(lower)) + ".86 .16 .2 rg" + pdf.cover(pdf.stencil(upper)) + kText);
  pdf.page(pdf.cover(pdf.image(filled(kPaper))) + ".86 .16 .2 rg" + pdf.cover(pdf.stencil(heading)) + kText);
  clean();
  expect_text_kept();
  EXPECT_FALSE(holds_ink());
}

TEST_F(PdfClean, ClearsTheMaskOfAnImageThatHoldsMoreThanTheSeal) {
  cv::Mat layer = filled({}, CV_8UC4);
  layer({20, 20, 150, 20}) = cv::Scalar(90, 0, 0, 255);
  pdf.page(kText + pdf.cover(pdf.image(sealed(layer))));
  pdf.page(kText + pdf.cover(pdf.image(layer)));
  clean();
  expect_text_kept();
  EXPECT_FALSE(holds_ink());
  EXPECT_FALSE(holds(samples_of(seal_shape().row(120))));
}

TEST_F(PdfClean, RemovesASealImageAlsoFromSharedResources) {
  pages(kText, place_seal(pdf, pdf.image(seal_alone())));
  clean();
  expect_text_kept();
  EXPECT_EQ(largest_difference(after, wanted), 0);
  EXPECT_FALSE(holds("/Image"));
}

TEST_F(PdfClean, RemovesAnInlineImage) {
  pages("", " q 48 0 0 48 72 24 cm BI/W 1/H 1/BPC 8/CS/RGB/F/AHx ID dc2832> EI Q ", kText);
  clean();
  expect_text_kept();
  EXPECT_FALSE(holds("dc2832"));
}

TEST_F(PdfClean, KeepsASealThatAnotherPageStillShows) {
  const std::string form = pdf.draw(pdf.form(kText + place_seal(pdf, pdf.image(seal_alone()))));
  pdf.page(form);
  pdf.page(form);
  pdf.page(kText);
  clean();
  EXPECT_EQ(largest_difference(pixels_of(*result, 1), before), 0);
}

TEST_F(PdfClean, RemovesAVectorSealButNotPrintInItsColour) {
  pages(" .86 .16 .2 rg BT/F 9 Tf 104 18 Td(Red line)Tj ET 0 80 144 2 re f" + kText,
        kVectorSeal + "BT/F 8 Tf 1 g 82 56 Td(WHITE)Tj ET");
  clean();
  expect_text_kept();
  EXPECT_EQ(largest_difference(after, wanted), 0);
  EXPECT_FALSE(holds("SEAL"));
  EXPECT_FALSE(holds("WHITE"));
}

TEST_F(PdfClean, RemovesThePatternThatPaintsASeal) {
  pdf.resources =
      "/Pattern<</P " +
      pdf.stream("/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 144 96]/XStep 144/YStep 96/Resources 3 0 R",
                 kVectorSeal) +
      ">>";
  pages(kText, " q/Pattern cs/P scn 70 22 52 52 re f Q ");
  clean();
  expect_text_kept();
  EXPECT_FALSE(holds("SEAL"));
}

TEST_F(PdfClean, RemovesASealedSignatureAndVoidsTheOthers) {
  const auto widget = [&](const std::string& appearance, const std::string& value) {
    return pdf.object(fmt::format("<</Subtype/Widget/FT/Sig/Rect[0 0 144 96]/AP<</N {}>>/V {}>>", appearance,
                                  pdf.object("<</ByteRange[0 1 2 3]/Contents(" + value + ")>>")));
  };
  const std::string appearance = pdf.form(kVectorSeal, "/Resources 3 0 R");
  const std::string seal = widget(appearance, "first secret");
  const std::string pen = widget(pdf.form("0 0 1 rg 5 5 30 3 re f"), "second secret");
  pdf.catalogue = fmt::format("/AcroForm<</SigFlags 3/Fields[{} <</T(parent)/Kids[{}]>>]/DR<</XObject<</FRM {}>>>>>>",
                              seal, pen, appearance);
  pdf.page(kText, fmt::format("/Annots[{} {}]", seal, pen));
  pdf.page(kText + "0 0 1 rg 5 5 30 3 re f");
  clean();
  EXPECT_EQ(largest_difference(after, wanted), 0);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("removed 2 digital signatures")));
  for (const char* gone : {"SEAL", "secret", "/Sig", "parent"}) EXPECT_FALSE(holds(gone)) << gone;
}

TEST_F(PdfClean, MakesAPictureOfAPageWhoseSealIsNoObjectAndSaysSo) {
  const std::string rule = " .86 .16 .2 rg 0 80 144 2 re ";
  pdf.page(kText + rule + "81 21 42 42 re f", "/Rotate 270");
  pdf.page(kText + rule + "f", "/Rotate 270");
  clean();
  EXPECT_THAT(notes, ElementsAre(HasSubstr("page 1 became a picture")));
  EXPECT_FALSE(holds("81 21 42 42"));
}

TEST_F(PdfClean, KeepsEncryptionAndBothPasswords) {
  pages(kText, kVectorSeal);
  for (const Cipher cipher : {Cipher::rc4, Cipher::aes128, Cipher::aes256}) {
    clean(encrypted(pdf.bytes(), "user", cipher), {1, "user"});
    EXPECT_THAT([&] { io::open_document(file); }, testing::ThrowsMessage<std::runtime_error>(HasSubstr("password")));
    EXPECT_EQ(io::open_document(file, {1, "owner"})->page_count(), 2);
  }
}

TEST_F(PdfClean, CopiesADamagedPageAlong) {
  pdf.page(kText + kVectorSeal);
  pdf.page(pdf.cover("999 0 R"));
  pdf.page(kText);
  clean();
  EXPECT_TRUE(holds("/Object999 Do"));
}

TEST_F(PdfClean, CopiesAFileWithoutSealsByteForByte) {
  pdf.page(kText);
  const TempFolder folder;
  io::write_file(folder / "in.pdf", pdf.bytes());
  const std::unique_ptr<io::Document> document = io::open_document(folder / "in.pdf");
  EXPECT_THAT(document->cleaner(io::Format::pdf)->write(folder / "out.pdf"), IsEmpty());
  EXPECT_EQ(io::read_file(folder / "out.pdf"), pdf.bytes());
}

}  // namespace
}  // namespace redseal::test
