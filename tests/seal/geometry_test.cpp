#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <opencv2/imgproc.hpp>

#include "image/boxes.hpp"
#include "image/reduce.hpp"
#include "seal/candidates.hpp"
#include "seal/edge_points.hpp"
#include "seal/find.hpp"
#include "seal/groups.hpp"
#include "seal/hull.hpp"
#include "seal/rings.hpp"
#include "seal/sections.hpp"
#include "support/between.hpp"

namespace redseal {
namespace {

cv::Mat random_strokes() {
  cv::Mat marks = cv::Mat::zeros(80, 90, CV_8U);
  for (int strokes = between(1, 8); strokes > 0; --strokes) {
    const cv::Point from(between(0, 89), between(0, 79));
    cv::line(marks, from, from + cv::Point(between(-20, 20), between(-20, 20)), between(1, 255), between(1, 4));
  }
  return marks;
}

double best_overlap(const cv::Mat& evidence, cv::Rect box) {
  double best = 0;
  for (const Candidate& candidate : find_candidates(evidence, box_reduce(evidence, {2, 2})))
    best = std::max(best, iou(candidate.box, box));
  return best;
}

RC_GTEST_PROP(Groups, SpanFromTheFirstMarkToTheLast, ()) {
  const cv::Mat marks = random_strokes();
  const Group group = Group::of(find_runs(marks, 1));
  RC_ASSERT(group.box == cv::boundingRect(marks));
  const auto check = [](cv::Range span, const cv::Mat& line) {
    std::vector<cv::Point> marked;
    cv::findNonZero(line, marked);
    RC_ASSERT((marked.empty() ? span.end < span.start : span == cv::Range(marked.front().x, marked.back().x + 1)));
  };
  for (int y = group.box.y; const cv::Range span : group.row_spans()) check(span, marks.row(y++));
  for (int x = group.box.x; const cv::Range span : group.column_spans()) check(span, marks.col(x++).t());
}

RC_GTEST_PROP(Groups, IncludeWhatTouchesOnEachCoarserGrid, ()) {
  cv::Mat marks = cv::Mat::zeros(160, 192, CV_8U);
  for (int count = between(1, 150); count > 0; --count)
    marks({between(0, 185), between(0, 155), between(2, 6), 2}) = 255;
  const auto groups = group_marks(find_runs(marks, 1), [](cv::Rect, int) { return true; });
  const int cell = 1 << between(1, 4);
  cv::Mat grid, labels;
  cv::dilate(marks, grid, cv::Mat::ones(cell, cell, CV_8U), {0, 0});
  cv::resize(grid, grid, marks.size() / cell, 0, 0, cv::INTER_NEAREST);
  const int count = cv::connectedComponents(grid, labels);
  cv::resize(labels, labels, marks.size(), 0, 0, cv::INTER_NEAREST);
  for (int label = 1; label < count; ++label) {
    const cv::Rect box = cv::boundingRect(marks & (labels == label));
    if (std::min(box.width, box.height) < 4 * cell) continue;
    RC_ASSERT(std::ranges::any_of(
        groups, [&](const Group& group) { return group.box == box && Group::of(group.runs).box == box; }));
  }
}

RC_GTEST_PROP(EdgePoints, LieOnTheRimOfADiscAndFaceOutward, ()) {
  const int radius = between(8, 28);
  const cv::Point2f centre(between(20, 40), 30);
  cv::Mat_<uchar> evidence(60, 60);
  const int ink = between(40, 255);
  const auto outward = [&](cv::Point2f at) { return cv::norm(at - centre) - radius; };
  evidence.forEach([&](uchar& level, const int* at) {
    level = cvRound(ink * std::clamp(0.5 - outward({at[1] + 0.5F, at[0] + 0.5F}) / 2, 0.0, 1.0));
  });
  const std::vector<EdgePoint> points = find_edge_points(evidence, 8);
  RC_ASSERT(std::ssize(points) > 4 * radius);
  for (const EdgePoint& point : points) {
    RC_ASSERT(cv::Rect2f(0, 0, 60, 60).contains(point.at));
    if (!cv::Rect2f(2, 2, 56, 56).contains(point.at)) continue;
    RC_ASSERT(std::abs(outward(point.at)) < 0.6);
    RC_ASSERT(point.normal.dot(point.at - centre) > 0.98 * cv::norm(point.at - centre));
  }
}

RC_GTEST_PROP(Groups, IncludeEveryConnectedComponent, ()) {
  const cv::Mat marks = random_strokes();
  const auto groups = group_marks(find_runs(marks, 1), [](cv::Rect, int) { return true; });
  cv::Mat labels;
  cv::Mat centres;
  cv::Mat_<int> stats;
  for (int i = cv::connectedComponentsWithStats(marks, labels, stats, centres) - 1; i > 0; --i) {
    const cv::Rect box(stats(i, 0), stats(i, 1), stats(i, 2), stats(i, 3));
    const int area = stats(i, cv::CC_STAT_AREA);
    if (std::min(box.width, box.height) < 4) continue;
    RC_ASSERT(std::ranges::any_of(groups, [&](const Group& group) { return group.box == box && group.area == area; }));
  }
}

RC_GTEST_PROP(Hull, AndItsFrameMatchOpenCv, ()) {
  cv::Mat marks = random_strokes();
  cv::circle(marks, {45, 40}, 30, 255);
  const std::vector<cv::Point> hull = convex_hull(Group::of(find_runs(marks, 1)));
  std::vector<cv::Point> pixels;
  cv::findNonZero(marks, pixels);
  std::vector<cv::Point> plain;
  cv::convexHull(pixels, plain);
  // OpenCV's runs through the centres of the pixels, and ours round their outsides.
  const double rim = cv::contourArea(hull) - cv::contourArea(plain);
  RC_ASSERT(rim > 0 && rim < cv::arcLength(plain, true));
  RC_ASSERT(std::abs(frame_of(hull).size.area() / cv::minAreaRect(hull).size.area() - 1) < 0.01);
}

RC_GTEST_PROP(Rings, AreFoundBrokenAndCrossedByRules, ()) {
  const cv::Point centre(between(90, 110), between(90, 110));
  const int radius = between(25, 75);
  const cv::Size radii(radius, radius * between(68, 100) / 100);
  const int angle = between(0, 179);
  const int gap = between(0, 359);
  cv::Mat evidence = cv::Mat::zeros(200, 200, CV_8U);
  cv::ellipse(evidence, centre, radii, angle, gap, gap + 310, 120, 2, cv::LINE_AA);
  cv::line(evidence, {0, centre.y + 7}, {199, centre.y + 9}, 120, 2, cv::LINE_AA);
  cv::GaussianBlur(evidence, evidence, {}, 0.6);
  const cv::Rect2f truth =
      Ellipse::inside({centre, cv::Size2f(radii + cv::Size(1, 1)) * 2.0F, static_cast<float>(angle)}).bounds();
  RC_ASSERT(std::ranges::any_of(find_rings(evidence, box_reduce(evidence, {2, 2})),
                                [&](const Ring& ring) { return iou(ring.ellipse.bounds(), truth) > 0.82; }));
}

TEST(Candidates, IncludeAFrameWithoutTheRuleThatTouchesIt) {
  cv::Mat evidence = cv::Mat::zeros(200, 300, CV_8U);
  const cv::Rect frame(100, 60, 50, 50);
  cv::rectangle(evidence, frame, 100, 2);
  cv::line(evidence, {10, 80}, {290, 80}, 100, 2);
  EXPECT_GT(best_overlap(evidence, frame), 0.85);
}

TEST(Candidates, IncludeAFramePressedAgainstARing) {
  cv::Mat evidence = cv::Mat::zeros(240, 300, CV_8U);
  const cv::Rect frame(168, 130, 50, 50);
  cv::circle(evidence, {120, 120}, 55, 100, 3, cv::LINE_AA);
  cv::rectangle(evidence, frame, 100, 2);
  EXPECT_GT(best_overlap(evidence, frame), 0.8);
}

TEST(Rivals, AWholeSealBeatsItsSlightlyLikelierPart) {
  const Detection whole{.box = {0, 0, 100, 100}, .outline = {}, .score = 0.9};
  const Detection part{.box = {0, 0, 100, 45}, .outline = {}, .score = 0.95};
  const Detection neighbour{.box = {80, 0, 100, 100}, .outline = {}, .score = 0.6};
  const std::vector<Detection> best = best_of_rivals({part, neighbour, whole});
  ASSERT_EQ(best.size(), 2);
  EXPECT_EQ(best[0].box, whole.box);
  EXPECT_EQ(best[1].box, neighbour.box);
}

TEST(Rivals, TwoSealsBeatTheBoxAroundBoth) {
  const Detection both{.box = {0, 0, 100, 130}, .outline = {}, .score = 0.97};
  const Detection upper{.box = {0, 0, 100, 60}, .outline = {}, .score = 0.98};
  const Detection lower{.box = {0, 70, 100, 60}, .outline = {}, .score = 0.95};
  EXPECT_EQ(best_of_rivals({both, upper, lower}).size(), 2);
}

RC_GTEST_PROP(Sections, HoldEverySmallSealWhole, ()) {
  const cv::Size page(between(9000, 40000), *rc::gen::element(between(400, 1900), between(5000, 9000)));
  const cv::Rect seal(between(0, page.width - 240), between(0, page.height - 240), 240, 240);
  const std::vector<cv::Rect> sections = sections_of(page);
  RC_ASSERT(std::ranges::any_of(sections, [&](cv::Rect area) { return (area & seal) == seal; }));
  RC_ASSERT(std::ranges::all_of(sections, [&](cv::Rect area) { return (area & cv::Rect({}, page)) == area; }));
}

}  // namespace
}  // namespace redseal
