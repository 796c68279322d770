#pragma once

#include <opencv2/core.hpp>
#include <string_view>

#include "generator/freetype.hpp"
#include "generator/shapes.hpp"

namespace redseal::generator {

inline const cv::Vec3b kWhite{255, 255, 255};
inline const cv::Vec3b kBlack{30, 30, 30};
inline const cv::Vec3b kGold{70, 200, 245};

struct Type {
  Font font = Font::serif;
  double size = 4;
  double stretch = 1;   ///< Scales the width.
  double spacing = 0;   ///< Ems between characters.
  double weight = 0;    ///< Ems added to the width of each stroke.
  bool hollow = false;  ///< Draws the added weight alone, which outlines the characters.

  double advance(char32_t character) const { return (glyph(font, character).advance + spacing) * size * stretch; }
  double width(std::u32string_view text) const;
};

/// A picture, a coordinate system on it and a paint. Copies draw on the same picture.
class Canvas {
 public:
  Canvas(cv::Mat image, const cv::Matx33d& to_pixels) : image_(std::move(image)), to_pixels_(to_pixels) {}

  Canvas ink(const cv::Vec3b& colour) const { return with({colour, false}); }
  Canvas cover(const cv::Vec3b& colour) const { return with({colour, true}); }
  cv::Vec3b colour() const { return paint_.colour; }
  /// Scales, then turns clockwise by `angle` radians, then moves the origin to `origin`.
  Canvas moved(Point origin, double angle = 0, cv::Size2d scale = {1, 1}) const;
  /// Coordinates in which the largest circle in `area` is the unit circle.
  Canvas unit(Area area) const;

  Point to_pixels(Point point) const { return project(to_pixels_, point); }
  cv::Rect pixel_box(Area area) const;

  void fill(const Curve& curve) const { rasterise({&curve, 1}, to_pixels_, paint_, image_); }
  /// A curve that ends where it began is closed.
  void stroke(const Curve& curve, double width) const;
  /// Stretches a BGR picture over `area`.
  void paste(const cv::Mat& picture, Area area) const;

  /// `start` is the middle of the line's left end.
  void text(std::u32string_view text, Point start, const Type& type) const;
  void centred_text(std::u32string_view text, Point centre, const Type& type) const;
  /// Stretches the text until it touches all sides of `area`.
  void fitted_text(std::u32string_view text, Area area, const Type& type) const;
  /// Spreads the text over `sweep` radians of an ellipse around the origin: along its top, or along its bottom if
  /// `sweep` is negative. Characters narrow where they would not fit.
  void ring_text(std::u32string_view text, cv::Size2d radii, double sweep, Type type) const;

 private:
  Canvas with(const Paint& paint) const;

  cv::Mat image_;
  cv::Matx33d to_pixels_;
  Paint paint_{};
};

}  // namespace redseal::generator
