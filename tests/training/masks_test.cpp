#include "training/annotations/masks.hpp"
#include "data_folder.hpp"
#include "training/annotations/ink_groups.hpp"

namespace redseal::training {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

using Masks = DataFolder;
using Scribbles = DataFolder;

const cv::Rect kCorner(150, 10, 20, 20);

int wrong_pixels(const Labels& labels) { return cv::countNonZero((labels.pixels == kInk) != ring_mask()); }

TEST_F(Masks, EveryEncodingGivesTheSameInk) {
  put_page("images/a.png");
  const std::vector<cv::Mat> masks{ring_picture(CV_8UC1, 0, 255),
                                   ring_picture(CV_8UC1, 255, 0),
                                   ring_picture(CV_8UC1, 0, 1),
                                   ring_picture(CV_8UC1, 1, 0),
                                   ring_picture(CV_16UC1, 0, 65535),
                                   ring_picture(CV_16UC1, 0, 1),
                                   ring_picture(CV_8UC3, {0, 0, 0}, {0, 0, 128}),
                                   ring_picture(CV_8UC3, {255, 255, 255}, {0, 0, 255}),
                                   ring_picture(CV_8UC4, {0, 0, 0, 0}, {0, 0, 0, 255}),
                                   ring_picture(CV_8UC4, {255, 255, 255, 0}, {0, 255, 0, 100})};
  for (std::size_t i = 0; i < masks.size(); ++i) {
    SCOPED_TRACE(i);
    put("masks/a.png", masks[i]);
    const Labels read = labels();
    EXPECT_EQ(wrong_pixels(read), 0);
    EXPECT_EQ(cv::countNonZero(read.pixels == kUnknown), 0);
    EXPECT_THAT(boxes_of(read.seals), ElementsAre(kSealBox));
  }
}

TEST_F(Masks, JpegNoiseIsNotAClass) {
  put_page();
  cv::imwrite(place("a_mask.jpg"), ring_mask(), {cv::IMWRITE_JPEG_QUALITY, 80});
  EXPECT_EQ(wrong_pixels(labels()), 0);
}

TEST_F(Masks, AreMatchedByTheUsualNames) {
  put_page("JPEGImages/a.jpg");
  for (const std::string name : {"masks/a.png", "masks/a.jpg.png", "JPEGImages/a_mask.png",
                                 "ground-truth-pixel/a-px.png", "SegmentationClass/a.png"}) {
    put(name, ring_mask());
    EXPECT_EQ(wrong_pixels(labels()), 0) << name;
    std::filesystem::remove(folder / name);
  }
}

TEST_F(Masks, AGuessFromExtractIsNotTheTruth) {
  put_page();
  put("out/a.png.mask.png", ring_mask());
  EXPECT_THAT(read().examples, IsEmpty());
}

TEST_F(Masks, InkMayCoverMostOfACloseCrop) {
  cv::Mat mask(kPageSize, CV_8UC1, cv::Scalar(255));
  mask.colRange(0, 60) = 0;
  put("a.png", cv::Mat(kPageSize, CV_8UC3, cv::Scalar::all(255)).setTo(cv::Scalar(60, 50, 216), mask));
  for (const cv::Mat& saved : {mask, cv::Mat(~mask)}) {
    put("a_mask.png", saved);
    EXPECT_EQ(cv::countNonZero((labels().pixels == kInk) != mask), 0);
  }
}

TEST_F(Masks, SeveralClassesNeedALabelOrALegend) {
  put_page();
  cv::Mat mask = ring_picture(CV_8UC1, 0, 2);
  mask(kCorner) = 1;
  put("masks/a.png", mask);
  EXPECT_THAT(refusal(), Mentions("masks/a.png", "--label", "\"1\", \"2\""));
  EXPECT_EQ(wrong_pixels(labels({"2"})), 0);
  put("class_names.txt", "_background_\nsignature\nseal\n");
  EXPECT_EQ(wrong_pixels(labels()), 0);
}

TEST_F(Masks, APaletteIsReadByItsIndicesAndVoidIsUnknown) {
  io::MaskImage image{ring_picture(CV_8UC3, {0, 0, 0}, {0, 0, 128}), ring_picture(CV_8UC1, 0, 1)};
  image.pixels(kCorner) = cv::Scalar(192, 224, 224);
  image.indices(kCorner) = 255;
  const cv::Mat pixels = mask_labels(image, MatPage(sealed_page()), {}, Classes({}, {}, false));
  EXPECT_EQ(cv::countNonZero((pixels == kInk) != ring_mask()), 0);
  EXPECT_EQ(cv::boundingRect(pixels == kUnknown), kCorner);
}

TEST_F(Masks, AFilledOutlineSaysNoMoreThanAPolygon) {
  put_page();
  cv::Mat disc = ring_mask();
  cv::circle(disc, {40, 50}, 18, 255, cv::FILLED);
  put("a_mask.png", disc);
  EXPECT_THAT(seals(), ElementsAre(kSealBox));
  EXPECT_TRUE(labels().pixels.empty());
}

TEST_F(Masks, ABlankOneMeansNoSeal) {
  put_page();
  for (const int level : {0, 255}) {
    put("a_mask.png", cv::Mat(kPageSize, CV_8UC1, cv::Scalar(level)));
    EXPECT_EQ(cv::countNonZero(labels().pixels != kNotInk), 0);
    EXPECT_EQ(labels().rest, Labels::Rest::checked);
  }
}

TEST_F(Masks, ErrorsNameTheFile) {
  put("masks/a.png", ring_mask()(cv::Rect(0, 0, 100, 50)));
  EXPECT_THAT(refusal(), Mentions("masks/a.png", "no image"));
  put_page("images/a.png");
  EXPECT_THAT(refusal(), Mentions("masks/a.png", "100 x 50", "200 x 100"));
}

TEST(InkGroups, KeepNeighbouringRingsApartAndJoinAStampsWords) {
  cv::Mat ink = cv::Mat::zeros(400, 600, CV_8UC1);
  const cv::Rect left(20, 20, 80, 80);
  const cv::Rect right(106, 20, 80, 80);
  for (const cv::Rect& frame : {left, right}) cv::rectangle(ink, frame, 255);
  for (int x = 300; x < 400; x += 10) ink(cv::Rect(x, 300, 7, 9)) = 255;
  ink.at<uchar>(200, 200) = 255;
  EXPECT_THAT(group_ink(ink), UnorderedElementsAre(left, right, cv::Rect(300, 300, 97, 9)));
}

TEST_F(Scribbles, UnpaintedIsUnknown) {
  put_page();
  struct Brushes {
    int type;
    cv::Scalar ground, ink, not_ink;
  };
  for (const Brushes& brushes :
       {Brushes{CV_8UC4, {0, 0, 0, 0}, {255, 255, 255, 255}, {0, 0, 0, 255}},
        Brushes{CV_8UC4, {0, 0, 0, 0}, {0, 0, 255, 255}, {0, 0, 0, 255}}, Brushes{CV_8UC1, 128, 255, 0}}) {
    cv::Mat picture = ring_picture(brushes.type, brushes.ground, brushes.ink);
    picture(kCorner) = brushes.not_ink;
    put("a_scribbles.png", picture);
    const Labels read = labels();
    EXPECT_EQ(wrong_pixels(read), 0);
    EXPECT_EQ(cv::boundingRect(read.pixels == kNotInk), kCorner);
    EXPECT_EQ(read.rest, Labels::Rest::unknown);
  }
}

TEST_F(Scribbles, TwoColoursNeedALabel) {
  put_page();
  cv::Mat picture = ring_picture(CV_8UC4, {0, 0, 0, 0}, {0, 255, 0, 255});
  picture(kCorner) = cv::Scalar(255, 0, 0, 255);
  put("scribbles/a.png", picture);
  EXPECT_THAT(refusal(), Mentions("scribbles/a.png", "#00ff00", "#0000ff"));
  EXPECT_EQ(wrong_pixels(labels({"#00FF00"})), 0);
}

}  // namespace
}  // namespace redseal::training
