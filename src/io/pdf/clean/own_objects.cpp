#include "io/pdf/clean/own_objects.hpp"

#include <algorithm>
#include <map>

#include "io/pdf/renderer.hpp"
#include "io/pdf/snapshot.hpp"

namespace redseal::io::pdf {
namespace {

// Shares of what some objects paint.
constexpr double kOwnShare = 0.97;      // Has the ink's hue and lies on the seal. Less would take print along.
constexpr double kFoundShare = 0.3;     // Was found to be ink. Less is print in the seal's colour.
constexpr double kForeignShare = 0.01;  // With no more of the ink's hue, none of them is part of the seal.
constexpr int kFringe = 2;              // Pixels. An enlarged image has a rim in the colour of its clear parts.
constexpr int kMostTrials = 400;

enum class Verdict { own, foreign, mixed, white };

/// Judges objects by drawing them alone.
class Sorter {
 public:
  Sorter(const Drawing& drawing, const Layout& layout, Imprint& imprint, Edits& edits)
      : drawing_(drawing),
        layout_(layout),
        imprint_(imprint),
        edits_(edits),
        window_(layout.to_user_space(imprint.window)),
        area_(layout.to_user_space(imprint.area)),
        on_seal_(cv::Mat::zeros(imprint.window.size(), CV_8U)) {
    on_seal_(imprint.area - imprint.window.tl()) = 255;
  }

  void run() {
    // A seal may be hundreds of strokes and letters, but they share one colour.
    std::map<std::size_t, std::vector<std::size_t>> by_paint;
    for (std::size_t index = 0; index < drawing_.marks.size(); ++index) {
      const Mark& mark = drawing_.marks[index];
      if (mark.kind == Kind::setting || !lies_on_seal(index) || edits_.removes(index)) continue;
      if (mark.kind == Kind::path || mark.kind == Kind::text) {
        by_paint[mark.paint].push_back(index);
      } else {
        sort({&index, 1});
      }
    }
    for (const auto& group : by_paint) sort(group.second);
    // White letters on a solid seal are drawn after it, and would spell it out on any other ground.
    for (const std::size_t index : white_) {
      if (index > first_removed_) edits_.remove(index);
    }
  }

 private:
  /// Whether all that the mark draws is in the window, and some of it on the seal.
  bool lies_on_seal(std::size_t index) const {
    const cv::Rect2d page = layout_.box;
    bool touches = false;
    for (std::size_t inner = index; inner < drawing_.marks[index].after; ++inner) {
      const Mark& mark = drawing_.marks[inner];
      if (!mark.is_leaf()) continue;
      const cv::Rect2d seen = mark.bounds & page;
      const bool inside = mark.kind == Kind::text ? window_.contains(mark.bounds.tl())
                                                  : (seen & window_).area() >= kOwnShare * seen.area();
      if (!inside) return false;
      touches = touches || mark.kind == Kind::text || !(seen & area_).empty();
    }
    return touches;
  }

  void sort(std::span<const std::size_t> marks) {
    if (++trials_ > kMostTrials) return;
    const Renderer alone(snapshot(drawing_, Edits::keeping_only(drawing_, marks), layout_), layout_.size);
    const cv::Mat bgr = without_alpha(alone.draw(imprint_.window));
    const cv::Mat painted = Imprint::painted(bgr);
    const Verdict verdict = judge(alone, bgr, painted, marks.size());
    if (verdict == Verdict::own) {
      for (const std::size_t index : marks) edits_.remove(index);
      first_removed_ = std::min(first_removed_, marks.front());
      imprint_.explained |= widened(painted, 1);
    } else if (verdict == Verdict::white) {
      std::ranges::copy_if(marks, std::back_inserter(white_),
                           [&](std::size_t index) { return drawing_.marks[index].kind <= Kind::text; });
    } else if (verdict == Verdict::mixed && marks.size() > 1) {
      sort(marks.first(marks.size() / 2));
      sort(marks.subspan(marks.size() / 2));
    }
  }

  Verdict judge(const Renderer& alone, const cv::Mat& bgr, const cv::Mat& painted, std::size_t count) const {
    const double all = cv::countNonZero(painted);
    if (all == 0) {
      cv::Mat alpha;
      cv::extractChannel(alone.draw(imprint_.window, 1, Ground::clear), alpha, 3);
      return cv::countNonZero(alpha & ~on_seal_) == 0 ? Verdict::white : Verdict::mixed;
    }
    const double alike = cv::countNonZero(painted & on_seal_ & widened(painted & imprint_.with_hue(bgr), kFringe));
    if (alike <= kForeignShare * all) return Verdict::foreign;
    const bool strays = count > 1 && cv::countNonZero(painted & ~on_seal_) > 0;
    const bool found = cv::countNonZero(painted & imprint_.changed) >= kFoundShare * all;
    return !strays && found && alike >= kOwnShare * all ? Verdict::own : Verdict::mixed;
  }

  const Drawing& drawing_;
  const Layout& layout_;
  Imprint& imprint_;
  Edits& edits_;
  cv::Rect2d window_;  ///< Both in user space.
  cv::Rect2d area_;
  cv::Mat on_seal_;
  std::vector<std::size_t> white_;
  std::size_t first_removed_ = std::numeric_limits<std::size_t>::max();
  int trials_ = 0;
};

}  // namespace

void remove_own_objects(const Drawing& drawing, const Layout& layout, Imprint& imprint, Edits& edits) {
  Sorter(drawing, layout, imprint, edits).run();
}

}  // namespace redseal::io::pdf
