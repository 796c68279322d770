#include "training/report/overlay.hpp"

#include <opencv2/imgproc.hpp>

#include "training/evaluation.hpp"

namespace redseal::training {
namespace {

constexpr int kSide = 720;
constexpr double kContext = 0.15;  // Of the longer side, around the marks.
constexpr double kPaled = 0.5;
const cv::Scalar kTakenAsInk(180, 210, 125);
// As the key in report.css has them.
const cv::Scalar kRight(115, 158, 0);
const cv::Scalar kMissed(230, 90, 0);
const cv::Scalar kFalse(0, 140, 255);

cv::Rect area_of_interest(const SealMatches& matches, const LabelledPage& labelled) {
  cv::Rect area = labelled.labels.pixels.empty() ? cv::Rect() : cv::boundingRect(labelled.labels.pixels == kInk);
  for (const auto* boxes : {&matches.found, &matches.missed, &matches.false_finds}) {
    for (const cv::Rect& box : *boxes) area |= box;
  }
  if (area.empty()) return labelled.page->bounds();
  const int margin = cvCeil(kContext * std::max(area.width, area.height));
  return (area - cv::Point(margin, margin) + cv::Size(2 * margin, 2 * margin)) & labelled.page->bounds();
}

}  // namespace

cv::Mat error_overlay(const LabelledPage& labelled, const PageResult& found) {
  const SealMatches matches = match_seals(found, labelled.labels);
  const cv::Rect area = area_of_interest(matches, labelled);
  cv::Mat picture;  // In grey, or blue ink would look missed.
  cv::cvtColor(labelled.page->read(area, 1), picture, cv::COLOR_BGR2GRAY);
  cv::cvtColor(picture * (1 - kPaled) + 255 * kPaled, picture, cv::COLOR_GRAY2BGR);
  const cv::Mat mask = found.mask()(area);
  picture.setTo(kTakenAsInk, mask);
  if (!labelled.labels.pixels.empty()) {
    const cv::Mat truth = labelled.labels.pixels(area);
    picture.setTo(kMissed, (truth == kInk) & ~mask);
    picture.setTo(kFalse, (truth == kNotInk) & mask);
  }

  const double scale = static_cast<double>(kSide) / std::max(area.width, area.height);
  const cv::Size size(cvCeil(area.width * scale), cvCeil(area.height * scale));
  cv::resize(picture, picture, size, 0, 0, cv::INTER_AREA);
  const auto frame = [&](const std::vector<cv::Rect>& boxes, const cv::Scalar& colour) {
    for (const cv::Rect& box : boxes)
      cv::rectangle(picture, (box.tl() - area.tl()) * scale, (box.br() - area.tl()) * scale, colour, 2);
  };
  frame(matches.found, kRight);
  frame(matches.missed, kMissed);
  frame(matches.false_finds, kFalse);
  return picture;
}

}  // namespace redseal::training
