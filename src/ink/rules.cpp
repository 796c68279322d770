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
constexpr double kUnbroken = 0.8;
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

struct Line {
  Line(cv::Range left, cv::Range right, int width)
      : start((left.start + left.end) / 2.0),
        slope(((right.start + right.end) / 2.0 - start) / width),
        thickest(std::max(left.size(), right.size())) {}

  int row(int x) const { return cvFloor(start + slope * x); }

  double start;
  double slope;
  int thickest;
};

/// Whether nearly every column has ink somewhere in `rows`, which count from the line.
bool unbroken(View& amount, const Line& line, cv::Range rows) {
  int gaps = 0;
  for (int x = 0; x < amount.width(); ++x) {
    int most = 0;
    for (int y = rows.start; y < rows.end; ++y) most = std::max<int>(most, amount(x, line.row(x) + y));
    gaps += most < kInked ? 1 : 0;
  }
  return gaps <= (1 - kUnbroken) * amount.width();
}

void draw_rule(View& amount, const Line& line, Rules& rules) {
  cv::Range rows(0, 1);
  while (rows.size() < line.thickest && unbroken(amount, line, {rows.end, rows.end + 1})) ++rows.end;
  while (rows.size() < line.thickest && unbroken(amount, line, {rows.start - 1, rows.start})) --rows.start;
  if (rules.all.empty())
    rules = {cv::Mat::zeros(amount.picture.size(), CV_8U), cv::Mat::zeros(amount.picture.size(), CV_8U)};
  View all{rules.all, amount.turned};
  View bare{rules.bare, amount.turned};
  for (int x = 0; x < amount.width(); ++x) {
    const cv::Range own = rows + line.row(x);
    const bool above = amount(x, own.start - 2) >= kStroke;
    const bool below = amount(x, own.end + 1) >= kStroke;
    for (int y = own.start; y < own.end; ++y) all(x, y) = 255;
    if (above && below) continue;
    for (int y = own.start - (above ? 0 : 1); y < own.end + (below ? 0 : 1); ++y) bare(x, y) = 255;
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
        const Line line(left, right, view.width());
        if (std::abs(line.slope) <= kSteepest && unbroken(view, line, {-1, 2})) draw_rule(view, line, rules);
      }
    }
  }
  return rules;
}

}  // namespace redseal
