#include "training/report/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace redseal::training {
namespace {

constexpr int kWidth = 400;
constexpr int kHeight = 260;
constexpr int kMostTicks = 6;
constexpr std::size_t kMostDots = 3000;

struct Axis {
  std::string_view name;
  double low = 0;
  double high = 1;
  double finest_step = 0;

  double share(double value) const { return (value - low) / (high - low); }
  double value(double share) const { return low + share * (high - low); }

  /// At multiples of 1, 2 or 5 times a power of ten.
  std::vector<double> ticks() const {
    const double rough = std::max((high - low) / kMostTicks, finest_step);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    std::vector<double> values;
    for (int i = cvCeil(low / step); i * step <= high; ++i) values.push_back(i * step);
    return values;
  }
};

struct Plot {
  Axis x;
  Axis y;

  cv::Point2d place(double across, double up) const { return {kWidth * x.share(across), kHeight * (1 - y.share(up))}; }

  std::string figure(std::string_view caption, std::string_view content) const {
    std::string grid;
    for (const double tick : x.ticks()) {
      grid += fmt::format(R"(<path class="grid" d="M{0:.1f} 0V{1}"/><text x="{0:.1f}" y="{2}">{3:g}</text>)",
                          place(tick, 0).x, kHeight, kHeight + 16, tick);
    }
    for (const double tick : y.ticks()) {
      grid += fmt::format(
          R"(<path class="grid" d="M0 {0:.1f}H{1}"/><text class="end" x="-6" y="{0:.1f}" dy="4">{2:g}</text>)",
          place(0, tick).y, kWidth, tick);
    }
    return fmt::format(R"svg(<figure><figcaption>{}</figcaption><svg role="img" viewBox="-66 -10 {} {}">{}{}
<text x="{}" y="{}">{}</text><text transform="translate(-54 {}) rotate(-90)">{}</text></svg></figure>)svg",
                       caption, kWidth + 80, kHeight + 52, grid, content, kWidth / 2, kHeight + 36, x.name, kHeight / 2,
                       y.name);
  }
};

using Component = float Tint::*;

Axis axis_over(std::string_view name, const std::vector<Tint>& tints, Component component) {
  constexpr double kMargin = 0.08;
  const auto [low, high] = std::ranges::minmax(tints, {}, component);
  return {name, std::min(low.*component, 0.0F) - kMargin, std::max(high.*component, 0.0F) + kMargin};
}

/// Where the marker says "ink" in the plane through `centre`.
std::string ink_side(const Plot& plot, const Marker& marker, Tint centre, Component upward) {
  cv::Mat inside(kHeight, kWidth, CV_8UC1);
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      centre.along = static_cast<float>(plot.x.value(static_cast<double>(x) / kWidth));
      centre.*upward = static_cast<float>(plot.y.value(1 - static_cast<double>(y) / kHeight));
      inside.at<uchar>(y, x) = marker.linear.score(marker_features(centre)) > 0 ? 1 : 0;
    }
  }
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(inside, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
  std::string svg;
  for (const auto& outline : outlines) {
    std::vector<cv::Point> corners;
    cv::approxPolyDP(outline, corners, 1.5, true);
    svg += R"(<polygon class="boundary" points=")";
    for (const cv::Point& corner : corners) svg += fmt::format("{},{} ", corner.x, corner.y);
    svg += R"("/>)";
  }
  return svg;
}

}  // namespace

std::string learning_curve(std::string_view title, std::span<const Epoch> epochs) {
  if (epochs.empty()) return {};
  const auto most = static_cast<double>(std::ranges::max(epochs, {}, &Epoch::errors).errors);
  const Plot plot{{"epoch", 0, static_cast<double>(epochs.size()), 1}, {"misclassified samples", 0, 1.1 * most + 1, 1}};
  std::string line;
  std::string dots;
  for (std::size_t i = 0; i < epochs.size(); ++i) {
    const cv::Point2d at = plot.place(static_cast<double>(i + 1), static_cast<double>(epochs[i].errors));
    line += fmt::format("{:.1f},{:.1f} ", at.x, at.y);
    dots += fmt::format(
        R"(<circle class="epoch" cx="{:.1f}" cy="{:.1f}" r="2.5"><title>epoch {}: {} errors, loss {:.4g}</title></circle>)",
        at.x, at.y, i + 1, epochs[i].errors, epochs[i].loss);
  }
  return plot.figure(title, fmt::format(R"(<polyline class="curve" points="{}"/>{})", line, dots));
}

std::string colour_plots(std::span<const ColourSample> samples, const Marker& marker) {
  if (samples.empty()) return {};
  const TintAxes axes(marker.ink);
  std::vector<Tint> tints;
  tints.reserve(samples.size());
  for (const ColourSample& sample : samples)
    tints.push_back(axes(sample.colour[0], sample.colour[1], sample.colour[2]));
  const Tint ink = axes(marker.ink[0], marker.ink[1], marker.ink[2]);
  const Tint faint_ink{ink.along / 2, ink.across / 2, ink.dark / 2};

  const auto draw = [&](std::string_view caption, std::string_view upward_name, Component upward) {
    const Plot plot{axis_over("toward the ink's hue", tints, &Tint::along), axis_over(upward_name, tints, upward)};
    std::string dots;
    for (std::size_t i = 0; i < samples.size(); i += samples.size() / kMostDots + 1) {
      const cv::Point at = plot.place(tints[i].along, tints[i].*upward);
      dots +=
          fmt::format(R"(<circle class="{}" cx="{}" cy="{}" r="1.6"/>)", samples[i].ink ? "ink" : "rest", at.x, at.y);
    }
    return plot.figure(caption, dots + ink_side(plot, marker, faint_ink, upward));
  };
  return draw("By hue, cut at the darkness of half-strength ink", "toward other hues", &Tint::across) +
         draw("By darkness, cut at the ink's hue", "darker than the paper", &Tint::dark);
}

}  // namespace redseal::training
