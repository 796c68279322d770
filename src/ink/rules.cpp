#include "ink/rules.hpp"

#include <algorithm>
#include <vector>

#include "ink/lift.hpp"

namespace redseal {
namespace {

constexpr int kInked = kStrongAmount / 6;
constexpr int kStroke = kStrongAmount * 2 / 5;
constexpr double kSteepest = 0.12;
/// As a share of the region. Anything thicker is a panel or another seal.
constexpr double kThickest = 0.05;
constexpr double kUnbroken = 0.88;
constexpr int kEndColumns = 8;
constexpr std::size_t kMostEnds = 12;

/// A picture as it is or transposed, so that rules run along x.
struct View {
  int width() const { return turned ? picture.rows : picture.cols; }
  int height() const { return turned ? picture.cols : picture.rows; }
  uchar& operator()(int x, int y) {
    y = std::clamp(y, 0, height() - 1);
    return turned ? picture.at<uchar>(x, y) : picture.at<uchar>(y, x);
  }

  cv::Mat picture;
  bool turned;
};

/// Looks at a few columns from `first`, since print may hide a rule in one.
std::vector<cv::Range> thin_runs(View& amount, int first) {
  const auto inked = [&](int y) {
    int columns = 0;
    for (int x = first; x < first + kEndColumns; ++x) columns += amount(x, y) >= kInked ? 1 : 0;
    return columns >= 2;
  };
  std::vector<cv::Range> runs;
  for (int y = 0; y < amount.height() && runs.size() < kMostEnds; ++y) {
    const int start = y;
    while (y < amount.height() && inked(y)) ++y;
    if (y > start && y - start <= 3 + kThickest * amount.height()) runs.emplace_back(start, y);
  }
  return runs;
}

/// The rows of a rule from `left` to `right` in column `x`.
cv::Range rows_at(cv::Range left, cv::Range right, int x, int width) {
  const double way = x / static_cast<double>(width);
  return {cvRound(left.start + (right.start - left.start) * way), cvRound(left.end + (right.end - left.end) * way)};
}

bool joined(View& amount, cv::Range left, cv::Range right) {
  if (std::abs(left.start - right.start) > kSteepest * amount.width()) return false;
  int gaps = 0;
  for (int x = 0; x < amount.width(); ++x) {
    const cv::Range rows = rows_at(left, right, x, amount.width());
    const int middle = (rows.start + rows.end) / 2;
    gaps += std::max({amount(x, middle - 1), amount(x, middle), amount(x, middle + 1)}) < kInked ? 1 : 0;
  }
  return gaps <= (1 - kUnbroken) * amount.width();
}

void draw_rule(View& amount, cv::Range left, cv::Range right, Rules& rules) {
  if (rules.all.empty())
    rules = {cv::Mat::zeros(amount.picture.size(), CV_8U), cv::Mat::zeros(amount.picture.size(), CV_8U)};
  View all{rules.all, amount.turned};
  View bare{rules.bare, amount.turned};
  for (int x = 0; x < amount.width(); ++x) {
    const cv::Range rows = rows_at(left, right, x, amount.width());
    const bool crossed = std::min(amount(x, rows.start - 2), amount(x, rows.end + 1)) >= kStroke;
    for (int y = rows.start - 1; y <= rows.end; ++y) {
      if (y >= rows.start && y < rows.end) all(x, y) = 255;
      if (!crossed) bare(x, y) = 255;
    }
  }
}

}  // namespace

Rules find_rules(const cv::Mat& amount) {
  Rules rules;
  if (std::min(amount.cols, amount.rows) < 2 * kEndColumns) return rules;
  for (const bool turned : {false, true}) {
    View view{amount, turned};
    const std::vector<cv::Range> rights = thin_runs(view, view.width() - kEndColumns);
    for (const cv::Range left : thin_runs(view, 0)) {
      for (const cv::Range right : rights) {
        if (joined(view, left, right)) draw_rule(view, left, right, rules);
      }
    }
  }
  return rules;
}

}  // namespace redseal
