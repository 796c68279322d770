#pragma once

#include <memory>
#include <opencv2/core.hpp>
#include <string>

namespace redseal::io::pdf {

enum class Ground { white, clear };

/// Draws a PDF of one page with Poppler, which is loaded on first use. Safe to use from several threads.
class Renderer {
 public:
  /// The page is stretched to `size`.
  Renderer(std::string pdf, cv::Size size);
  ~Renderer();

  /// `area` at one `reduction`th of its size, as BGRA with premultiplied alpha. Throws if an image is damaged.
  cv::Mat draw(cv::Rect area, int reduction = 1, Ground ground = Ground::white) const;

 private:
  struct Handles;

  void draw_tile(const cv::Mat& tile, cv::Point2d corner, int reduction) const;

  std::string pdf_;
  cv::Size size_;
  std::unique_ptr<Handles> handles_;
};

/// What was drawn on white, as BGR.
cv::Mat without_alpha(const cv::Mat& drawn);

}  // namespace redseal::io::pdf
