#include "data_folder.hpp"
#include "io/jpeg.hpp"
#include "training/annotations/corrections.hpp"

namespace redseal::training {
namespace {

using testing::ElementsAre;
using Rest = Labels::Rest;

using Datasets = DataFolder;
using CorrectedPages = DataFolder;

const cv::Rect kOtherBox(120, 10, 40, 40);
std::string other_box(const std::string& label) { return shape(label, "rectangle", "[[120, 10], [160, 50]]"); }

TEST_F(Datasets, AnEmptyAnnotationIsANegativeAndAMissingOneIsNot) {
  put_page("a.png");
  put_page("b.png");
  put("a.json", labelme(""));
  EXPECT_EQ(labels().rest, Rest::checked);
  EXPECT_THAT(read().notes, ElementsAre(Mentions("no annotation: 1", "b.png")));
}

TEST_F(Datasets, APageWithBoxesMayHoldUnboxedSeals) {
  put_page();
  for (const std::string label : {"seal", "not-seal"}) {
    put("a.json", labelme(other_box(label)));
    EXPECT_EQ(labels().rest, Rest::presumed) << label;
  }
}

TEST_F(Datasets, NamesDecideWhichClassesAreSeals) {
  put_page();
  for (const std::string name : {"seal", "Stamps", "round_seal", "公章"}) {
    put("a.json", labelme(shape(name) + "," + other_box("signature")));
    EXPECT_THAT(seals(), ElementsAre(kSealBox)) << name;
  }
  put("a.json", labelme(shape("thing") + "," + other_box("ignore")));
  EXPECT_THAT(seals(), ElementsAre(kSealBox));
  EXPECT_THAT(boxes_of(labels().ignored), ElementsAre(kOtherBox));
}

TEST_F(Datasets, UnclearOrMistypedClassesAreListed) {
  put_page();
  put("a.json", labelme(shape("company") + "," + other_box("personal")));
  EXPECT_THAT(refusal(), Mentions("--label", "\"company\", \"personal\""));
  EXPECT_THAT(refusal({"compnay"}), Mentions("compnay", "\"company\", \"personal\""));
  EXPECT_THAT(seals({"Company"}), ElementsAre(kSealBox));
  EXPECT_THAT(seals({"company", "personal"}), ElementsAre(kSealBox, kOtherBox));
  put("a.json", labelme(shape("seal") + "," + other_box("faintSeal")));
  EXPECT_THAT(refusal(), Mentions("--label", "faintSeal"));
  put("a.json", labelme(shape("公章") + "," + other_box("徽章")));
  EXPECT_THAT(refusal(), Mentions("--label", "徽章"));
}

TEST_F(Datasets, OtherFilesAreLeftAlone) {
  put_page();
  put("a.json", labelme(shape("seal")));
  put("a.txt", "The text of the page, from OCR.");
  put("settings.json", "{not even JSON");
  put("._a.json", "resource fork");
  EXPECT_THAT(seals(), ElementsAre(kSealBox));
}

TEST_F(Datasets, APageGivenTwiceCountsOnce) {
  put_page("sub/a.png");
  put("sub/a.json", labelme(shape("seal")));
  EXPECT_EQ(read_dataset(std::vector{folder.path(), folder / "sub"}).examples.size(), 1);
}

TEST_F(Datasets, AnnotationsFollowTheUprightImage) {
  cv::Mat stored;
  cv::rotate(sealed_page(), stored, cv::ROTATE_90_COUNTERCLOCKWISE);
  const std::string turn_clockwise(
      "\xFF\xE1\0\x22"
      "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0",
      36);
  put("a.jpg", std::string(io::as_text(io::encode_jpeg(stored, 95))).insert(2, turn_clockwise));
  put("a.json", labelme(shape("seal"), R"(, "imageWidth": 200, "imageHeight": 100)"));
  const LabelledPage labelled = read().examples.at(0).load();
  EXPECT_LT(cv::mean(labelled.page->read(labelled.labels.seals.at(0).box, 1), ring_mask()(kSealBox))[1], 70);
  put("a.json", labelme(shape("seal"), R"(, "imageWidth": 100, "imageHeight": 200)"));
  EXPECT_THAT(refusal(), Mentions("a.json", "when upright"));
}

TEST_F(Datasets, AnAnnotationCanNameAPageOfATiff) {
  cv::imwrite(place("a.tif"), std::vector{cv::Mat(50, 50, CV_8UC3, cv::Scalar::all(255)), sealed_page()});
  put("a.json", labelme(shape("seal"), R"(, "page": 2)"));
  put("masks/a.tif.p2.png", ring_mask());
  EXPECT_THAT(read().examples.at(0).name, Mentions("a.tif, page 2"));
  EXPECT_THAT(seals(), ElementsAre(kSealBox));
  EXPECT_FALSE(labels().pixels.empty());
  put("a.json", labelme(shape("seal"), R"(, "page": 3)"));
  EXPECT_THAT(refusal(), Mentions("a.tif", "page 3", "1 to 2"));
}

TEST_F(Datasets, APdfPageMayBeAnnotatedAtAnyResolution) {
  put("a.pdf", R"(%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Count 2 /Kids [3 0 R 4 0 R]>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 72 72]>> endobj
4 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 144 72]>> endobj
trailer <</Root 1 0 R /Size 5>>
startxref
0
%%EOF
)");
  const std::string left_half =
      labelme(shape("seal", "rectangle", "[[0, 0], [10, 10]]"), R"(, "imageWidth": 20, "imageHeight": 10)");
  put("a.p2.json", left_half);
  const LabelledPage labelled = read().examples.at(0).load();
  const int side = labelled.page->size().height;
  EXPECT_THAT(boxes_of(labelled.labels.seals), ElementsAre(cv::Rect(0, 0, side, side)));
  std::filesystem::rename(folder / "a.p2.json", folder / "a.json");
  EXPECT_THAT(refusal(), Mentions("a.pdf", "which of the 2 pages"));
}

TEST_F(CorrectedPages, ComeBackAsWrittenAndVanishWhenEmpty) {
  const PageAddress address{folder.path(), "sub/a b.pdf", 2};
  cv::Mat scribbles = ring_picture(CV_8UC1, kUnknown, kInk);
  scribbles(kOtherBox) = kNotInk;
  write_corrections(address, kPageSize, {{kSealBox}, {kOtherBox}, scribbles, true});
  const Corrections read = read_corrections(address);
  EXPECT_THAT(read.seals, ElementsAre(kSealBox));
  EXPECT_THAT(read.not_seals, ElementsAre(kOtherBox));
  EXPECT_EQ(cv::norm(read.scribbles, scribbles), 0);
  EXPECT_TRUE(read.checked);
  EXPECT_THAT(corrected_pages(folder.path()), ElementsAre(testing::FieldsAre(folder.path(), address.document, 2)));

  write_corrections(address, kPageSize, {});
  EXPECT_TRUE(std::filesystem::is_empty(folder / kCorrectionsFolder / "sub"));
}

TEST_F(CorrectedPages, SayNothingOfTheRestUntilChecked) {
  put_page("scans/a.png");
  for (const bool checked : {false, true}) {
    write_corrections({folder / "scans", "a.png"}, kPageSize, {{kSealBox}, {}, {}, checked});
    EXPECT_THAT(seals(), ElementsAre(kSealBox));
    EXPECT_EQ(labels().rest, checked ? Rest::checked : Rest::unknown);
  }
}

TEST_F(CorrectedPages, OverruleAnAnnotationWhereTheyOverlap) {
  put_page();
  put("a.json", labelme(shape("seal") + "," + other_box("seal")));
  const cv::Rect shifted = kOtherBox + cv::Point(2, 2);
  write_corrections({folder.path(), "a.png"}, kPageSize, {{}, {shifted}, {}});
  EXPECT_THAT(seals(), ElementsAre(kSealBox));
  EXPECT_THAT(boxes_of(labels().not_seals), ElementsAre(shifted));
}

TEST_F(CorrectedPages, AreRefusedWhenTheyNoLongerFit) {
  put_page();
  write_corrections({folder.path(), "a.png"}, {400, 200}, {{kSealBox}, {}, {}});
  EXPECT_THAT(refusal(), Mentions("a.png", "size has changed"));
  put("redseal-corrections/a.png.p1.json", labelme("", R"(, "redsealVersion": 2)"));
  EXPECT_THAT(refusal(), Mentions("a.png.p1.json", "newer version"));
}

}  // namespace
}  // namespace redseal::training
