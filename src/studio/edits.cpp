#include "studio/edits.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "image/boxes.hpp"

namespace redseal::studio {
namespace {

using training::Corrections;

constexpr double kSameBox = 0.5;
/// A find this far inside a marked seal is a piece of it. Seals that were pressed over each other share less.
constexpr double kPieceOfSeal = 0.9;

template <class Predicate>
void remove_boxes(Corrections& corrections, Predicate doomed) {
  std::erase_if(corrections.seals, doomed);
  std::erase_if(corrections.not_seals, doomed);
}

bool crosses_edge(const cv::Mat& painted, cv::Rect box) {
  cv::Mat edge = cv::Mat::zeros(painted.size(), CV_8UC1);
  cv::rectangle(edge, box, 255, 2);
  return cv::countNonZero(edge & painted) > 0;
}

struct Editor {
  Corrections& corrections;
  cv::Size page;

  void operator()(const Judge& judge) const {
    remove_boxes(corrections, [&](cv::Rect box) { return iou(box, judge.box) >= kSameBox; });
    if (judge.verdict == Verdict::seal) corrections.seals.push_back(judge.box);
    if (judge.verdict == Verdict::not_seal) corrections.not_seals.push_back(judge.box);
  }

  void operator()(const Stroke& stroke) const {
    const cv::Rect line = cv::boundingRect(stroke.points);
    const cv::Point reach(stroke.width, stroke.width);
    const cv::Rect area = cv::Rect(line.tl() - reach, line.br() + reach) & cv::Rect({}, page);
    if (area.empty()) return;
    cv::Mat painted = cv::Mat::zeros(area.size(), CV_8UC1);
    cv::Point last = stroke.points.front();
    for (const cv::Point& point : stroke.points)
      cv::line(painted, std::exchange(last, point) - area.tl(), point - area.tl(), 255, stroke.width);

    cv::Mat& scribbles = corrections.scribbles;
    if (stroke.label == training::kUnknown && (scribbles.empty() || cv::countNonZero(scribbles(area) & painted) == 0))
      return remove_boxes(corrections, [&](cv::Rect box) { return crosses_edge(painted, box - area.tl()); });
    if (scribbles.empty()) scribbles = cv::Mat::zeros(page, CV_8UC1);
    scribbles(area).setTo(stroke.label, painted);
  }

  void operator()(const Check& check) const {
    const Corrections before = corrections;
    for (const cv::Rect& box : check.shown) {
      if (!is_judged(box, before)) corrections.seals.push_back(box);
    }
    corrections.checked = true;
  }

  void operator()(Uncheck) const { corrections.checked = false; }
};

}  // namespace

bool is_judged(cv::Rect find, const Corrections& corrections) {
  const auto rejects = [&](cv::Rect mark) { return share_inside(find, mark) >= kRejectedShare; };
  const auto covers = [&](cv::Rect mark) {
    return iou(find, mark) >= kSameBox || share_inside(find, mark) >= kPieceOfSeal;
  };
  return std::ranges::any_of(corrections.not_seals, rejects) || std::ranges::any_of(corrections.seals, covers);
}

void History::add(Edit edit) {
  // A box ticked by mistake must not leave the model's guesses behind as confirmed.
  if (std::holds_alternative<Uncheck>(edit) && can_undo() && std::holds_alternative<Check>(edits_[done_ - 1]))
    return undo();
  edits_.resize(done_);
  edits_.push_back(std::move(edit));
  redo();
}

void History::undo() {
  if (!can_undo()) return;
  now_ = start_;
  play_until(std::exchange(done_, 0) - 1);
}

void History::redo() {
  if (can_redo()) play_until(done_ + 1);
}

void History::play_until(std::size_t end) {
  now_.scribbles = now_.scribbles.clone();
  for (; done_ < end; ++done_) std::visit(Editor{now_, page_}, edits_[done_]);
}

}  // namespace redseal::studio
