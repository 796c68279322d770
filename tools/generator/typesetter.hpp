#pragma once

#include "generator/canvas.hpp"
#include "generator/generator.hpp"
#include "generator/random.hpp"

namespace redseal::generator {

/// Sets running text around obstacles, and remembers the English words.
class Typesetter {
 public:
  explicit Typesetter(Random& random, std::vector<Area> obstacles = {})
      : random_(random), obstacles_(std::move(obstacles)) {}

  /// Fills the widest free part of `line` with whole phrases.
  void line(const Canvas& canvas, Area line, const Type& type, bool english);
  /// Fills `area` with lines `leading` ems apart, in paragraphs.
  void paragraphs(const Canvas& canvas, Area area, const Type& type, double leading, bool english);
  /// Centres `text` in `area`, narrowed to fit, unless an obstacle is there.
  void label(const Canvas& canvas, std::u32string_view text, Area area, Font font) const;

  const std::vector<Word>& placed() const { return placed_; }

 private:
  Random& random_;
  std::vector<Area> obstacles_;
  std::vector<Word> placed_;
};

/// Rules `area` into equal cells.
void draw_grid(const Canvas& canvas, Area area, int columns, int rows, double width);

}  // namespace redseal::generator
