#pragma once

#include <memory>
#include <vector>

#include "io/pdf/content.hpp"

namespace redseal::io::pdf {

/// A setting is a clip, a soft mask or a tiling pattern: it paints nothing, but may hold the shape of what follows.
enum class Kind { path, text, image, setting, form, annotation };

/// One thing that a page draws. A setting, a form or an annotation governs the marks that follow it, up to `after`.
struct Mark {
  Kind kind = Kind::path;
  bool plain = false;     ///< Painted opaque, as it is, with at most a box as its clip.
  std::size_t after = 0;  ///< The index of the next mark that this one does not govern.
  std::size_t begin = 0;  ///< Its place in the text of the content that draws it. For text, only the string.
  std::size_t end = 0;
  cv::Rect2d bounds;      ///< In the page's user space, clipped. For text, the point where its line starts.
  std::size_t paint = 0;  ///< Equal for paths, or for text, of one colour.
  QPDFMatrix matrix;      ///< Takes an image's unit square to user space.
  cv::Size pixels;        ///< Of an image, or of its mask if that is finer.
  Object object;          ///< Not initialised for what is spelt out in the text, such as an inline image.
  std::shared_ptr<const Content> content;  ///< Of a form, or of an annotation's appearance.

  bool is_leaf() const { return kind != Kind::setting && !content; }
};

/// Everything that a viewer draws for a page, in its order.
struct Drawing {
  Object page;
  Content content;
  std::vector<Mark> marks;
  std::size_t first_annotation = 0;  ///< The index of the first mark after those of the page's contents.
};

enum class Detail {
  images,  ///< Keeps one mark for each run of paths and text, and no settings: enough to read a page.
  all,
};

Drawing read_drawing(const Object& page, Detail detail);

/// The stream that an annotation shows at rest; else null.
Object appearance_of(const Object& annotation);

}  // namespace redseal::io::pdf
