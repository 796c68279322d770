#pragma once

#include <map>
#include <optional>
#include <vector>

#include "io/pdf/layout.hpp"

namespace redseal::io::pdf {

/// An image to go in another's place.
struct NewImage {
  Entries dictionary;
  Bytes data;
  std::shared_ptr<const NewImage> soft_mask;
};

/// Changes to a drawing, by the index of its marks.
class Edits {
 public:
  explicit Edits(const Drawing& drawing) : drawing_(&drawing), removed_(drawing.marks.size()) {}
  /// Removes everything but these marks and what they govern.
  static Edits keeping_only(const Drawing& drawing, std::span<const std::size_t> marks);

  /// With all that it governs.
  void remove(std::size_t mark);
  void replace(std::size_t mark, NewImage image) { images_[mark] = std::move(image); }

  /// Also true of a setting, a form or an annotation with nothing left in it.
  bool removes(std::size_t mark) const;
  const NewImage* replacement(std::size_t mark) const;
  /// Whether any mark from `first` to before `after` is changed.
  bool touches(std::size_t first, std::size_t after) const;

 private:
  const Drawing* drawing_;
  std::vector<bool> removed_;
  std::map<std::size_t, NewImage> images_;
};

/// Makes objects in the file that a drawing is written into: its own, or another.
class Target {
 public:
  /// Gives a new stream its data.
  using Store = std::function<void(Object stream, ByteView data)>;

  static void keep_in_memory(Object stream, ByteView data);

  explicit Target(QPDF& file, Store store = keep_in_memory) : file_(file), store_(std::move(store)) {}

  bool owns(const Object& indirect) const { return indirect.getOwningQPDF() == &file_; }
  /// The object, or a copy if it is another file's.
  Object adopt(Object object) const;
  Object dictionary(const Entries& entries) const;
  Object resources(const Resources& resources) const;
  Object stream(const Entries& entries, ByteView data) const;
  Object image(const NewImage& image) const;

 private:
  QPDF& file_;
  Store store_;
};

/// Gives `page` the edited contents of the drawing. Forms and images may be shared with other pages, so those that
/// change are copied.
void write_contents(const Drawing& drawing, const Edits& edits, const Target& target, Object page);
/// The edited appearance dictionary of the annotation that is this mark.
Object write_appearance(const Drawing& drawing, const Edits& edits, const Target& target, std::size_t mark);

}  // namespace redseal::io::pdf
