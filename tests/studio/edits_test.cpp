#include "studio/edits.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <opencv2/imgproc.hpp>

#include "studio/review.hpp"
#include "studio/tighten.hpp"
#include "studio/view.hpp"

namespace redseal::studio {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using training::Corrections;
using training::kInk;
using training::kNotInk;
using training::kUnknown;

const cv::Size kPage(200, 120);
const cv::Rect kLeft(10, 10, 60, 60);
const cv::Rect kRight(120, 40, 60, 60);

History history_of(const std::vector<Edit>& edits) {
  History history({}, kPage);
  for (const Edit& edit : edits) history.add(edit);
  return history;
}

int label_at(const History& history, cv::Point point) { return history.corrections().scribbles.at<uchar>(point); }

bool same(const Corrections& a, const Corrections& b) {
  const auto strokes = [](const cv::Mat& mat) { return mat.empty() ? cv::Mat(cv::Mat::zeros(kPage, CV_8UC1)) : mat; };
  return a.seals == b.seals && a.not_seals == b.not_seals && a.checked == b.checked &&
         cv::norm(strokes(a.scribbles), strokes(b.scribbles)) == 0;
}

int any(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high)); }
cv::Point any_point() { return {any(-30, 230), any(-30, 150)}; }
cv::Rect any_box() { return {any(0, 150), any(0, 80), any(1, 50), any(1, 40)}; }

Edit any_edit() {
  const int kind = any(0, 7);
  if (kind < 3) return Judge{any_box(), static_cast<Verdict>(kind)};
  if (kind < 6) return Stroke{static_cast<training::PixelLabel>(kind - 3), {any_point(), any_point()}, any(1, 40)};
  return Check{{any_box()}};
}

TEST(History, UndoAndRedoRetraceEveryState) {
  EXPECT_TRUE(rc::check([] {
    History history({}, kPage);
    std::vector<Corrections> states{history.corrections()};
    for (int count = any(1, 10); count > 0; --count) {
      history.add(any_edit());
      states.push_back(history.corrections());
    }
    for (auto state = states.rbegin(); state != states.rend(); ++state, history.undo())
      RC_ASSERT(same(history.corrections(), *state));
    RC_ASSERT_FALSE(history.can_undo());
    for (auto state = states.begin(); state != states.end(); ++state, history.redo())
      RC_ASSERT(same(history.corrections(), *state));
    RC_ASSERT_FALSE(history.can_redo());
  }));
}

TEST(History, AnEditAfterUndoDropsTheRedo) {
  History history = history_of({Judge{kLeft, Verdict::seal}});
  history.undo();
  history.add(Judge{kRight, Verdict::seal});
  EXPECT_FALSE(history.can_redo());
  EXPECT_THAT(history.corrections().seals, ElementsAre(kRight));
}

TEST(History, AVerdictReplacesTheOneOnMuchTheSameBox) {
  const cv::Rect shifted = kLeft + cv::Point(3, 3);
  const History history =
      history_of({Judge{kLeft, Verdict::seal}, Judge{kRight, Verdict::seal}, Judge{shifted, Verdict::not_seal}});
  EXPECT_THAT(history.corrections().seals, ElementsAre(kRight));
  EXPECT_THAT(history.corrections().not_seals, ElementsAre(shifted));
}

TEST(History, BrushesPaintAsWideAsAsked) {
  const History history = history_of({Stroke{kInk, {{20, 50}, {90, 50}}, 10}, Stroke{kNotInk, {{90, 50}}, 6}});
  EXPECT_EQ(label_at(history, {50, 54}), kInk);
  EXPECT_EQ(label_at(history, {50, 57}), kUnknown);
  EXPECT_EQ(label_at(history, {90, 50}), kNotInk);
}

TEST(History, TheEraserTakesStrokesBeforeBoxes) {
  const Stroke across_the_edge{kUnknown, {{0, 40}, {30, 40}}, 8};
  History history = history_of({Judge{kLeft, Verdict::seal}, Stroke{kInk, {{20, 40}}, 4}, across_the_edge});
  EXPECT_EQ(label_at(history, {20, 40}), kUnknown);
  history.add(Stroke{kUnknown, {{40, 40}}, 8});
  EXPECT_THAT(history.corrections().seals, ElementsAre(kLeft));
  history.add(across_the_edge);
  EXPECT_TRUE(history.corrections().empty());
}

TEST(History, CheckingConfirmsOnlyFindsWithoutAVerdict) {
  const cv::Rect piece_of_right(125, 45, 20, 20);
  const cv::Rect unjudged(80, 80, 30, 30);
  const History history = history_of(
      {Judge{kLeft, Verdict::not_seal}, Judge{kRight, Verdict::seal}, Check{{kLeft, piece_of_right, unjudged}}});
  EXPECT_TRUE(history.corrections().checked);
  EXPECT_THAT(history.corrections().seals, ElementsAre(kRight, unjudged));
}

TEST(History, UncheckingAtOnceConfirmsNothing) {
  EXPECT_TRUE(history_of({Check{{kLeft}}, Uncheck{}}).corrections().empty());
  const History later = history_of({Check{{kLeft}}, Judge{kRight, Verdict::seal}, Uncheck{}});
  EXPECT_FALSE(later.corrections().checked);
  EXPECT_THAT(later.corrections().seals, ElementsAre(kLeft, kRight));
}

Seal solid_seal(cv::Rect box) {
  Seal seal;
  seal.box = box;
  seal.mask = cv::Mat(box.size(), CV_8UC1, cv::Scalar(255));
  return seal;
}

TEST(Verdicts, AnUnmarkedFindIsWrongOnlyOnACheckedPage) {
  PageResult found;
  found.seals = {solid_seal(kLeft)};
  Corrections corrections;
  corrections.seals = {kRight};
  const Verdicts open = verdicts_of(found, corrections);
  EXPECT_THAT(open.seals, ElementsAre(Verdict::none));
  EXPECT_THAT(open.marks, ElementsAre(testing::FieldsAre(kRight, Verdict::seal)));
  corrections.checked = true;
  EXPECT_THAT(verdicts_of(found, corrections).seals, ElementsAre(Verdict::not_seal));
}

TEST(Verdicts, ARejectionShowsOnTheFindOrElseAsAMark) {
  PageResult found;
  Corrections corrections;
  corrections.not_seals = {kLeft};
  EXPECT_THAT(verdicts_of(found, corrections).marks, ElementsAre(testing::FieldsAre(kLeft, Verdict::not_seal)));
  found.seals = {solid_seal({15, 15, 30, 30})};
  EXPECT_THAT(verdicts_of(found, corrections).seals, ElementsAre(Verdict::not_seal));
  EXPECT_THAT(verdicts_of(found, corrections).marks, IsEmpty());
}

cv::Mat printed_page() {
  cv::Mat page(kPage, CV_8UC3, cv::Scalar(205, 230, 240));
  for (int y = 4; y < page.rows; y += 12) cv::line(page, {0, y}, {page.cols, y}, cv::Scalar(26, 29, 30), 2);
  return page;
}

TEST(Tighten, ShrinksToInkOfAnyColourOverPrint) {
  for (const cv::Scalar& ink : {cv::Scalar(60, 50, 216), cv::Scalar(90, 150, 30), cv::Scalar(170, 180, 235)}) {
    cv::Mat page = printed_page();
    cv::circle(page, {100, 60}, 38, ink, 4);
    const cv::Rect tight = tighten(MatPage(page), {45, 5, 115, 110});
    EXPECT_LE(cv::norm(tight.tl() - cv::Point(60, 20)), 2) << ink;
    EXPECT_LE(cv::norm(tight.br() - cv::Point(141, 101)), 2) << ink;
  }
}

TEST(Tighten, KeepsABoxThatInkDoesNotFill) {
  cv::Mat page = printed_page();
  EXPECT_EQ(tighten(MatPage(page), kLeft), kLeft);
  cv::circle(page, {40, 40}, 5, {60, 50, 216}, cv::FILLED);
  EXPECT_EQ(tighten(MatPage(page), kLeft), kLeft);
}

Snapshot painted_snapshot() {
  Extraction extraction;
  const Seal seal = solid_seal(kLeft);
  extraction.result.seals = {seal};
  extraction.patches = {{kLeft, cv::Mat(kLeft.size(), CV_8UC3, cv::Scalar(1, 2, 3)), seal.mask}};
  return {std::make_shared<MatPage>(printed_page()), std::make_shared<Extraction>(extraction), 0,
          history_of({Stroke{kInk, {{150, 58}}, 8}}).corrections()};
}

TEST(View, EachLayerShowsItsOwn) {
  const Snapshot snapshot = painted_snapshot();
  const auto at = [&](Layer layer, cv::Point point) {
    return render_view(snapshot, layer, {{}, kPage}, 1).at<cv::Vec3b>(point);
  };
  const cv::Vec3b paper(205, 230, 240);
  EXPECT_EQ(at(Layer::ink, {40, 34}), cv::Vec3b(237, 99, 29));
  EXPECT_EQ(at(Layer::clean, {40, 34}), cv::Vec3b(1, 2, 3));
  EXPECT_EQ(at(Layer::original, {40, 34}), paper);
  EXPECT_NE(at(Layer::original, {150, 58}), paper);
  EXPECT_EQ(at(Layer::clean, {150, 58}), paper);
}

TEST(View, AReducedAreaMatchesTheWholePageReduced) {
  const Snapshot snapshot = painted_snapshot();
  EXPECT_TRUE(rc::check([&] {
    const auto layer = static_cast<Layer>(any(0, 3));
    const int reduction = 1 << any(0, 4);
    const cv::Rect area = cv::Rect(any(0, 190), any(0, 110), any(8, 200), any(8, 120)) & cv::Rect({}, kPage);
    const cv::Mat expected = MatPage(render_view(snapshot, layer, {{}, kPage}, 1)).read(area, reduction);
    RC_ASSERT(cv::norm(render_view(snapshot, layer, area, reduction), expected, cv::NORM_INF) <= 1);
  }));
}

}  // namespace
}  // namespace redseal::studio
