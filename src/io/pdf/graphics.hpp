#pragma once

#include "io/pdf/content.hpp"

namespace redseal::io::pdf {

/// The part of PDF's graphics state that tells where a mark lands and whether it is painted plainly.
struct Graphics {
  static constexpr double kFar = 1e9;

  QPDFMatrix matrix;
  cv::Rect2d clip{-kFar, -kFar, 2 * kFar, 2 * kFar};
  bool plain = true;
  std::size_t fill = 0;  ///< Hashes of the operations that set the colours.
  std::size_t stroke = 0;
  double line_width = 1;
  int text_mode = 0;
  double leading = 0;
  QPDFMatrix line;  ///< The text line matrix.

  /// Follows an operation of `content` that changes the state, and ignores any other.
  void apply(const Operation& operation, const Content& content);
  bool text_is_visible() const;
};

/// The extent of a path as it is built.
class Path {
 public:
  /// Returns whether this was an operation that builds a path.
  bool extend(const Operation& operation, const QPDFMatrix& matrix);

  bool empty() const { return points_.empty(); }
  /// Where its first operation begins in the content's text.
  std::size_t begin() const { return begin_; }
  cv::Rect2d bounds() const;
  bool is_upright_box() const;

 private:
  void add(double x, double y, const QPDFMatrix& matrix);

  std::vector<cv::Point2d> points_;
  std::size_t begin_ = 0;
};

/// Null if the content has none of the name that the operation begins with.
Object resource(const Content& content, const std::string& category, const Operation& operation);

}  // namespace redseal::io::pdf
