#include "generator/typesetter.hpp"

#include <algorithm>

#include "generator/words.hpp"

namespace redseal::generator {

void Typesetter::line(const Canvas& canvas, Area line, const Type& type, bool english) {
  for (const Area& obstacle : obstacles_) {
    if ((obstacle & line).empty()) continue;
    const double left = obstacle.x - line.x;
    const double right = line.br().x - obstacle.br().x;
    if (right > left) line.x = obstacle.br().x;
    line.width = std::max(left, right);
  }
  std::u32string text;
  while (type.width(text) < line.width) text += words::phrase(random_, english);
  while (!text.empty() && type.width(text) > line.width) text.pop_back();
  if (english) text.resize(text.find(U' ') == std::u32string::npos ? 0 : text.rfind(U' '));
  if (text.empty()) return;
  canvas.text(text, at(line, 0, 0.5), type);
  for (std::u32string_view rest = text; english && !rest.empty();) {
    const std::u32string_view word = rest.substr(0, rest.find(U' '));
    line.width = type.width(word);
    placed_.push_back({{word.begin(), word.end()}, canvas.pixel_box(inset(line, -0.15 * type.size))});
    line.x += line.width + type.advance(U' ');
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }
}

void Typesetter::paragraphs(const Canvas& canvas, Area area, const Type& type, double leading, bool english) {
  bool first = true;
  for (int row = 0; (row * leading + 1) * type.size <= area.height; ++row) {
    const bool last = random_.chance(0.3);
    const double indent = first ? 2 * type.size : 0;
    const double width = (area.width - indent) * (last ? random_.real(0.2, 0.9) : 1);
    line(canvas, {area.x + indent, area.y + row * leading * type.size, width, type.size}, type, english);
    first = last;
  }
}

void Typesetter::label(const Canvas& canvas, std::u32string_view text, Area area, Font font) const {
  Type type{font, area.height};
  type.stretch = std::min(1.0, area.width / type.width(text));
  const Area used = centred(middle(area), type.width(text), area.height);
  if (std::any_of(obstacles_.begin(), obstacles_.end(), [&](Area other) { return !(other & used).empty(); })) return;
  canvas.centred_text(text, middle(area), type);
}

void draw_grid(const Canvas& canvas, Area area, int columns, int rows, double width) {
  for (int i = 0; i <= columns; ++i) {
    canvas.stroke({at(area, 1.0 * i / columns, 0), at(area, 1.0 * i / columns, 1)}, width);
  }
  for (int i = 0; i <= rows; ++i) canvas.stroke({at(area, 0, 1.0 * i / rows), at(area, 1, 1.0 * i / rows)}, width);
}

}  // namespace redseal::generator
