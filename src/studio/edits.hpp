#pragma once

#include <opencv2/core.hpp>
#include <variant>
#include <vector>

#include "training/annotations/corrections.hpp"
#include "training/example.hpp"

namespace redseal::studio {

enum class Verdict { none, seal, not_seal };

/// A "not a seal" box rejects every find that lies in it by this share.
constexpr double kRejectedShare = 0.5;

/// Whether one of the boxes already speaks of this find.
bool is_judged(cv::Rect find, const training::Corrections& corrections);

/// Replaces any earlier verdict on much the same box.
struct Judge {
  cv::Rect box;
  Verdict verdict = Verdict::none;
};

/// With kUnknown it erases strokes or, where it meets none, the boxes whose edges it crosses.
struct Stroke {
  training::PixelLabel label = training::kUnknown;
  std::vector<cv::Point> points;
  int width = 1;
};

/// Marks the page as fully checked, which confirms those of the seals shown that have no verdict.
struct Check {
  std::vector<cv::Rect> shown;
};

struct Uncheck {};

using Edit = std::variant<Judge, Stroke, Check, Uncheck>;

/// The corrections of one page, with undo and redo. It keeps edits rather than pictures, so a copy is cheap, and it
/// never draws on scribbles that it has handed out.
class History {
 public:
  History(training::Corrections start, cv::Size page) : page_(page), start_(std::move(start)), now_(start_) {}

  const training::Corrections& corrections() const { return now_; }
  bool can_undo() const { return done_ > 0; }
  bool can_redo() const { return done_ < edits_.size(); }

  void add(Edit edit);
  void undo();
  void redo();

 private:
  void play_until(std::size_t end);

  cv::Size page_;
  training::Corrections start_;
  training::Corrections now_;
  std::vector<Edit> edits_;
  std::size_t done_ = 0;
};

}  // namespace redseal::studio
