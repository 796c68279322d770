#include "studio/tighten.hpp"

#include <opencv2/imgproc.hpp>

namespace redseal::studio {
namespace {

/// Chroma this close to the paper's is noise, or the colour fringe of black print.
constexpr double kLeastChroma = 14;
/// Of the level that best parts ink from paper. At 1, a faint stretch of the rim would be cut off.
constexpr double kFaintInk = 0.6;
/// Ink that spans less of the box's width or height is only the strongest part of what the user saw.
constexpr double kLeastSpan = 0.6;
/// Below white, since an ink may be brighter than the paper in its own colour.
constexpr double kPaperGrey = 200;
/// A box with a shorter side this long is looked at reduced.
constexpr int kEnoughPixels = 1024;

/// Each pixel's chroma once the paper, which is the brighter part of the picture, has been made grey.
cv::Mat chroma_contrast(const cv::Mat& picture) {
  cv::Mat bright;
  cv::cvtColor(picture, bright, cv::COLOR_BGR2GRAY);
  cv::threshold(bright, bright, 0, 255, cv::THRESH_OTSU);
  cv::Mat balanced;
  cv::divide(picture, cv::mean(picture, bright), balanced, kPaperGrey);
  std::vector<cv::Mat> planes;
  cv::split(balanced, planes);
  cv::Mat contrast =
      cv::max(cv::max(planes[0], planes[1]), planes[2]) - cv::min(cv::min(planes[0], planes[1]), planes[2]);
  cv::medianBlur(contrast, contrast, 3);
  return contrast;
}

}  // namespace

cv::Rect tighten(const Page& page, cv::Rect drawn) {
  const int reduction = std::max(1, std::min(drawn.width, drawn.height) / kEnoughPixels * 2);
  const cv::Mat contrast = chroma_contrast(page.read(drawn, reduction));
  cv::Mat strong;
  const double level = cv::threshold(contrast, strong, 0, 255, cv::THRESH_OTSU);
  const cv::Rect ink = cv::boundingRect(contrast > std::max(kLeastChroma, kFaintInk * level));
  if (ink.width < kLeastSpan * contrast.cols || ink.height < kLeastSpan * contrast.rows) return drawn;
  return {drawn.tl() + ink.tl() * reduction, ink.size() * reduction};
}

}  // namespace redseal::studio
