#include "studio/tighten.hpp"

#include <opencv2/imgproc.hpp>

namespace redseal::studio {
namespace {

/// Chroma this close to the paper's is noise, or the colour fringe of black print.
constexpr double kLeastChroma = 8;
/// Of the level that best parts ink from paper. At 1, a faint stretch of the rim would be cut off.
constexpr double kFaintInk = 0.6;
/// Ink that spans less of the box's width or height is only the strongest part of what the user saw.
constexpr double kLeastSpan = 0.5;
constexpr int kLargestPicture = 1024;

/// How far each pixel's chroma lies from that of the paper, which is the brighter part of the picture.
cv::Mat chroma_contrast(const cv::Mat& picture) {
  cv::Mat ycc;
  cv::cvtColor(picture, ycc, cv::COLOR_BGR2YCrCb);
  cv::Mat paper;
  cv::extractChannel(ycc, paper, 0);
  cv::threshold(paper, paper, 0, 255, cv::THRESH_OTSU);
  cv::absdiff(ycc, cv::mean(ycc, paper), ycc);
  cv::Mat contrast;
  cv::transform(ycc, contrast, cv::Matx13f(0, 1, 1));
  cv::medianBlur(contrast, contrast, 3);
  return contrast;
}

}  // namespace

cv::Rect tighten(const Page& page, cv::Rect drawn) {
  const int reduction = std::max(1, std::min(drawn.width, drawn.height) / kLargestPicture * 2);
  const cv::Mat contrast = chroma_contrast(page.read(drawn, reduction));
  cv::Mat strong;
  const double level = cv::threshold(contrast, strong, 0, 255, cv::THRESH_OTSU);
  const cv::Rect ink = cv::boundingRect(contrast > std::max(kLeastChroma, kFaintInk * level));
  if (ink.width < kLeastSpan * contrast.cols || ink.height < kLeastSpan * contrast.rows) return drawn;
  return {drawn.tl() + ink.tl() * reduction, ink.size() * reduction};
}

}  // namespace redseal::studio
