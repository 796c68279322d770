#pragma once

#include <opencv2/core.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace redseal {

enum class Shape { round, oval, rect, other };

constexpr std::string_view name(Shape shape) {
  constexpr std::string_view names[] = {"round", "oval", "rect", "other"};
  return names[static_cast<int>(shape)];
}

/// Where a page's resolution came from: the image's tag, a PDF's page size, or the caller.
enum class DpiSource { tag, pdf, option };

constexpr std::string_view name(DpiSource source) {
  constexpr std::string_view names[] = {"tag", "pdf", "option"};
  return names[static_cast<int>(source)];
}

struct Dpi {
  double value = 0;
  DpiSource source = DpiSource::tag;
};

/// Pixels are those of the upright page. Colours are sRGB in OpenCV's order: blue, green, red.
struct Seal {
  cv::Rect box;  ///< Tight around the ink.
  Shape shape = Shape::other;
  double score = 0;      ///< The probability that this is a seal.
  bool partial = false;  ///< Cut by the edge of the page.
  cv::Vec3b ink;
  std::optional<cv::Size2d> size_mm;
  cv::Mat image;                    ///< CV_8UC4 with straight alpha. Of the box's size unless padded or straightened.
  std::optional<double> image_dpi;  ///< Prints `image` and `ring_text` at the seal's true size.
  cv::Mat mask;                     ///< CV_8UC1 of the box's size, 255 on ink.
  cv::Mat ring_text;                ///< CV_8UC1 strip for OCR; only with `unwrap`, for round and oval seals.
};

struct PageResult {
  int page = 1;
  cv::Size size;
  std::optional<Dpi> dpi;  ///< Empty when unknown or implausible.
  bool colour = true;      ///< On a grey page, finding no seal proves nothing.
  bool unsure = false;     ///< Something on the page came close to counting as a seal.
  std::vector<Seal> seals;

  /// CV_8UC1 of the page's size, 255 on the ink of the seals.
  cv::Mat mask() const;
};

}  // namespace redseal
