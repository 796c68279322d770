#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "data_folder.hpp"
#include "io/base64.hpp"
#include "io/png.hpp"
#include "training/annotations/readers.hpp"
#include "training/annotations/rle.hpp"

namespace redseal::training {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using LabelMe = DataFolder;
using Coco = DataFolder;
using Voc = DataFolder;
using Yolo = DataFolder;

TEST_F(LabelMe, EveryClosedShapeSurroundsTheSeal) {
  put_page();
  const std::string corners = "[[20, 30], [61, 30], [61, 71], [20, 71]]";
  const std::string bitmap = io::to_base64(io::encode_png(ring_mask()(kSealBox).clone()));
  for (const std::string& drawn :
       {shape("seal"), shape("seal", "rectangle", "[[61.2, 70.9], [19.8, 30]]"), shape("seal", "rectangle", corners),
        shape("seal", "polygon", corners), shape("seal", "rotation", corners),
        shape("seal", "circle", "[[40.5, 50.5], [40.5, 71]]"),
        shape("seal", "linestrip", "[[20, 30], [61, 30], [61, 71], [20, 71], [20, 33]]"),
        shape("seal", "mask", "[[20, 30], [60, 70]]", R"(, "mask": ")" + bitmap + '"')}) {
    put("a.json", labelme(drawn));
    EXPECT_THAT(seals(), ElementsAre(kSealBox)) << drawn;
  }
}

TEST_F(LabelMe, APolygonLeavesOutItsCorners) {
  put_page();
  put("a.json", labelme(shape("seal", "polygon", "[[40, 30], [61, 50], [40, 71], [20, 50]]")));
  const cv::Mat inside = labels().seals.at(0).inside;
  EXPECT_EQ(inside.at<uchar>(0, 0), 0);
  EXPECT_NE(inside.at<uchar>(20, 20), 0);
}

TEST_F(LabelMe, GroupedPolygonsAreOneSeal) {
  put_page();
  const std::string group = R"(, "group_id": 3)";
  put("a.json", labelme(shape("seal", "polygon", "[[20, 30], [35, 30], [20, 71]]", group) + "," +
                        shape("seal", "polygon", "[[45, 71], [61, 30], [61, 71]]", group)));
  EXPECT_THAT(seals(), ElementsAre(kSealBox));
}

TEST_F(LabelMe, LinesAndPointsAreScribbles) {
  put_page();
  put("a.json", labelme(shape("seal", "line", "[[22, 45], [22, 54]]") + "," + shape("not-ink", "point", "[[90, 9]]")));
  const Labels read = labels();
  EXPECT_EQ(cv::countNonZero(read.pixels == kInk), 10);
  EXPECT_EQ(read.pixels.at<uchar>(9, 90), kNotInk);
  EXPECT_EQ(read.rest, Labels::Rest::unknown);
}

TEST_F(LabelMe, FindsTheImageDespiteWindowsAndDeadPaths) {
  put_page("images/scan 1.png");
  for (const std::string path : {R"(..\\images\\scan 1.png)", R"(D:\\old\\scan 1.PNG)", "/gone/scan 1.jpg"}) {
    put("labels/first.json", labelme(shape("seal"), R"(, "imagePath": ")" + path + '"'));
    EXPECT_THAT(seals(), ElementsAre(kSealBox)) << path;
  }
}

TEST_F(LabelMe, UsesTheEmbeddedImageWhenTheFileIsGone) {
  put("a.json", labelme(shape("seal"), R"(, "imagePath": "gone.png", "imageData": ")" +
                                           io::to_base64(io::encode_png(sealed_page())) + '"'));
  const LabelledPage labelled = read().examples.at(0).load();
  EXPECT_EQ(cv::norm(labelled.page->read(labelled.page->bounds(), 1), sealed_page()), 0);
}

TEST_F(LabelMe, ErrorsNameTheFileAndTheCause) {
  put("a.json", labelme(shape("seal"), R"(, "imagePath": "a.png")"));
  EXPECT_THAT(refusal(), Mentions("a.json", "\"a.png\" is missing"));
  put_page();
  put("a.json", labelme(shape("seal"), R"(, "imageWidth": 400, "imageHeight": 200)"));
  EXPECT_THAT(refusal(), Mentions("a.json", "400 x 200", "a.png", "200 x 100"));
  put("a.json", labelme(shape("seal", "rectangle", "[[300, 30], [340, 70]]")));
  EXPECT_THAT(refusal(), Mentions("a.json", "outside"));
  put("a.json", labelme(shape("seal") + "," + shape("seal", "blob")));
  EXPECT_THAT(refusal(), Mentions("a.json", "shape 2", "blob"));
  put("a.json", labelme(shape("seal")).substr(0, 30));
  EXPECT_THAT(refusal(), Mentions("a.json", "line 1"));
}

std::string coco(const std::string& object, const std::string& more_images = "") {
  return R"({"categories": [{"id": 7, "name": "stamp"}],
             "images": [{"id": 1, "file_name": "a.png", "width": 200, "height": 100})" +
         more_images + R"(], "annotations": [{"image_id": 1, "category_id": 7, )" + object + "}]}";
}

TEST_F(Coco, ReadsBoxesAndPolygons) {
  put_page("images/a.png");
  for (const std::string object : {R"("bbox": [20, 30, 41, 41], "segmentation": [])",
                                   R"("bbox": [0, 0, 9, 9], "segmentation": [[20, 30, 61, 30, 40, 71]])"}) {
    put("annotations/train.json", coco(object));
    EXPECT_THAT(seals(), ElementsAre(kSealBox)) << object;
  }
}

TEST_F(Coco, AnIgnoredObjectIsNoSeal) {
  put_page();
  for (const std::string flag : {"1", "true"}) {
    put("all.json", coco(R"("bbox": [20, 30, 41, 41], "ignore": )" + flag));
    EXPECT_THAT(boxes_of(labels().ignored), ElementsAre(kSealBox)) << flag;
  }
}

TEST_F(Coco, ReadsBothKindsOfRunLengths) {
  put_page();
  for (const std::string counts : {"[203, 4, 96, 4, 19693]", R"("[64P30]Tc0")"}) {
    put("all.json", coco(R"("segmentation": {"size": [100, 200], "counts": )" + counts + "}"));
    EXPECT_THAT(seals(), ElementsAre(cv::Rect(2, 3, 2, 4))) << counts;
  }
  put("all.json", coco(R"("segmentation": {"size": [100, 200], "counts": [203, 4]})"));
  EXPECT_THAT(refusal(), Mentions("all.json", "does not fill"));
}

TEST_F(Coco, AListedImageWithoutObjectsHasNoSeal) {
  put_page();
  put("all.json", coco(R"("bbox": [20, 30, 41, 41])", R"(, {"id": 2, "file_name": "b.png"})"));
  EXPECT_THAT(refusal(), Mentions("all.json", "\"b.png\" is missing"));
  put_page("b.png");
  const Labels second = read().examples.at(1).load().labels;
  EXPECT_THAT(second.seals, IsEmpty());
  EXPECT_EQ(second.rest, Labels::Rest::checked);
}

/// Five bits a character, as COCO's own tools write them.
std::string compress_runs(const std::vector<std::int64_t>& runs) {
  std::string text;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    std::int64_t rest = runs[i] - (i > 2 ? runs[i - 2] : 0);
    for (bool more = true; more;) {
      const std::int64_t low = rest & 31;
      rest >>= 5;
      more = rest != (low >= 16 ? -1 : 0);
      text += static_cast<char>('0' + low + (more ? 32 : 0));
    }
  }
  return text;
}

RC_GTEST_PROP(RunLengths, SurviveCompression, ()) {
  const auto runs = *rc::gen::container<std::vector<std::int64_t>>(rc::gen::inRange<std::int64_t>(0, 300'000'000));
  RC_ASSERT(decompress_runs(compress_runs(runs)) == runs);
}

TEST(RunLengths, DamagedTextIsRefused) {
  for (const char* text : {"5 5", "5P", "oooooooooooooooo0", "O"}) EXPECT_THROW(decompress_runs(text), Error) << text;
}

TEST_F(Voc, ReadsBoxesFromItsFolders) {
  put_page("JPEGImages/a.png");
  const auto put_voc = [&](const std::string& right) {
    put("Annotations/a.xml",
        "<annotation><filename>a.png</filename><size><width>200</width><height>100</height></size>"
        "<object><name> Seal </name><bndbox><xmin>20</xmin><ymin>30.0</ymin><xmax>" +
            right + "</xmax><ymax>71</ymax></bndbox></object></annotation>");
  };
  put_voc("61");
  put("ImageSets/Main/train.txt", "a\n");
  EXPECT_THAT(seals(), ElementsAre(kSealBox));
  put_voc("6l");
  EXPECT_THAT(refusal(), Mentions("a.xml", "object 1", "xmax", "6l"));
}

constexpr const char* kYoloBox = " 0.2025 0.505 0.205 0.41";

TEST_F(Yolo, ReadsBoxesAndPolygonsAsPeopleSaveThem) {
  put_page("images/a.png");
  for (const std::string& text :
       {std::string("0") + kYoloBox, std::string("\xEF\xBB\xBF\r\n0\t") + kYoloBox + " 0.93 \r\n\r\n",
        std::string("0 0.1 0.3 0.305 0.3 0.2 0.71\n")}) {
    put("labels/a.txt", text);
    EXPECT_THAT(seals(), ElementsAre(kSealBox)) << text;
  }
}

TEST_F(Yolo, TakesClassNamesFromAListOrFromYaml) {
  put_page("train/images/a.png");
  put("train/labels/a.txt", std::string("0 0.8 0.5 0.1 0.1\n1") + kYoloBox);
  EXPECT_THAT(refusal(), Mentions("--label", "\"0\", \"1\""));
  EXPECT_THAT(seals({"1"}), ElementsAre(kSealBox));
  for (const std::string names : {"names: [signature, stamp]", "names:\n  0: signature\n  1: stamp\n"}) {
    put("data.yaml", names);
    EXPECT_THAT(seals(), ElementsAre(kSealBox)) << names;
  }
  put("train/labels/classes.txt", "logo\r\nred_thing\r\n");
  EXPECT_THAT(seals({"red_thing"}), ElementsAre(kSealBox));
}

TEST_F(Yolo, KeepsSplitsApart) {
  put("images/train/a.png", cv::Mat(50, 50, CV_8UC3, cv::Scalar::all(255)));
  put_page("images/val/a.png");
  put("labels/val/a.txt", std::string("0") + kYoloBox);
  EXPECT_THAT(seals(), ElementsAre(kSealBox));
}

TEST_F(Yolo, AnEmptyFileMeansNoSeal) {
  put_page("images/a.png");
  put("labels/a.txt", "");
  EXPECT_EQ(labels().rest, Labels::Rest::checked);
}

TEST_F(Yolo, ErrorsNameTheLine) {
  put_page();
  put("a.txt", std::string("0") + kYoloBox + "\n\n0 40 50 41 41\n");
  EXPECT_THAT(refusal(), Mentions("a.txt", "line 3", "fractions"));
  put("a.txt", "0 0,2 0,5 0,2 0,4\n");
  EXPECT_THAT(refusal(), Mentions("a.txt", "line 1", "\"0,2\" is not a number"));
}

RC_GTEST_PROP(YoloBoxes, ComeBackToThePixel, ()) {
  const cv::Size page(*rc::gen::inRange(1, 9000), *rc::gen::inRange(1, 9000));
  const cv::Point corner(*rc::gen::inRange(0, page.width), *rc::gen::inRange(0, page.height));
  const cv::Rect box(
      corner, cv::Point(*rc::gen::inRange(corner.x, page.width) + 1, *rc::gen::inRange(corner.y, page.height) + 1));
  const std::string line = cv::format("0 %.6f %.6f %.6f %.6f", (box.x + box.width / 2.0) / page.width,
                                      (box.y + box.height / 2.0) / page.height, 1.0 * box.width / page.width,
                                      1.0 * box.height / page.height);
  RC_ASSERT(read_yolo("a.txt", line, {}).marks.at(0).parts.at(0)(page).box == box);
}

}  // namespace
}  // namespace redseal::training
