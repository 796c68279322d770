#include "generator/designs.hpp"
#include "generator/words.hpp"

namespace redseal::generator::framed {

Face office(const Canvas& ink, Random& random) {
  const int rows = random.pick({1, 2, 2, 3, 3, 4});
  const Area whole = centred({}, 2, rows == 1 ? random.real(0.55, 0.9) : random.real(0.75, 1.1) + 0.12 * (rows - 2));
  const double rim = random.scale(0.014, 0.055);
  const double corner = random.chance(0.4) ? random.real(0.04, 0.14) : 0;
  ink.stroke(rectangle(inset(whole, rim / 2), corner), rim);
  const bool open = rows > 1 && random.chance(0.25);
  if (open) {  // A thin frame often fails to print on some sides.
    for (const Area& side : {Area(-1.1, -1, 0.1 + rim * 1.5, 2), Area(1 - rim * 1.5, -1, 0.2, 2),
                             Area(-1.1, whole.y - 0.1, 2.2, 0.1 + rim * 1.5)}) {
      if (random.chance(0.6)) ink.cover(kWhite).fill(rectangle(side));
    }
  }
  if (!open && random.chance(0.25)) ink.stroke(rectangle(inset(whole, rim + 0.03), corner * 0.7), 0.012);
  const Area inside = inset(whole, rim + random.real(0.05, 0.09));
  const double heading = rows == 1 ? 1 : random.real(1, 1.4) / rows;
  const bool chinese = random.chance(0.35);
  const bool hollow = !chinese && random.chance(0.3);
  const Font font = random.pick({Font::serif_bold, Font::sans_bold, Font::sans, Font::serif});
  ink.fitted_text(
      chinese && rows > 1 ? words::organisation(random) : words::status(random), part(inside, 0, 0, 1, heading * 0.92),
      {.font = hollow ? Font::sans_bold : font, .spacing = 0.06, .weight = hollow ? 0.035 : 0.008, .hollow = hollow});
  const bool ruled = random.chance(0.35);
  for (int row = 1; row < rows; ++row) {
    const Area line = cell(part(inside, 0, heading, 1, 1 - heading), 0, 1, row - 1, rows - 1);
    if (ruled) ink.stroke({{-1 + rim, line.y}, {1 - rim, line.y}}, 0.014);
    if (!chinese && row > 1 && random.chance(0.6)) {
      ink.fitted_text(random.pick({U"DATE:", U"REF.", U"BY:"}), part(line, 0, 0.3, 0.25, 0.55), {.font = font});
      ink.stroke({at(line, 0.28, 0.9), at(line, 1, 0.9)}, 0.012);
      continue;
    }
    const auto text = !chinese   ? words::latin_date(random)
                      : row == 1 ? words::purpose(random)
                                 : words::digits(random, 12);
    const double margin = random.real(0, 0.18);
    ink.fitted_text(text, part(line, margin, 0.2, 1 - 2 * margin, 0.7), {.font = font});
  }
  return {Shape::rect, rectangle(whole)};
}

Face arched(const Canvas& ink, Random& random) {
  const double height = random.real(0.72, 0.88);
  const double shoulder = random.real(0.25, 0.45);
  Curve outline = trace(24, [&](double t) { return Point(2 * t - 1, shoulder * std::pow(2 * t - 1, 2) - height); });
  outline.insert(outline.end(), {{1, height}, {-1, height}, outline.front()});
  ink.moved({}, 0, {0.98, 0.98}).stroke(outline, random.real(0.02, 0.045));
  const Type type{random.pick({Font::brush_bold, Font::serif_bold}), 0.22};
  ink.moved({0, 0.6}).ring_text(words::organisation(random), {1.25, height + 0.42}, 1.5, type);
  ink.fitted_text(U"統一發票專用章", centred({0, -0.3}, 1.15, 0.16), type);
  ink.stroke(rectangle(centred({0, 0.02}, 1.4, 0.34), 0.05), 0.02);
  ink.fitted_text(words::digits(random, 8), centred({0, 0.02}, 1.25, 0.22), {.font = Font::sans_bold});
  ink.fitted_text(U"TEL:" + words::digits(random, 9), centred({0, height * 0.44}, 1.3, 0.13), type);
  ink.fitted_text(words::organisation(random), centred({0, height * 0.74}, 1.7, 0.17), type);
  return {Shape::rect, outline};
}

Face polygon(const Canvas& ink, Random& random) {
  const int sides = random.pick({3, 4, 6, 8});
  const double height = sides == 4 ? random.real(0.65, 1) : 1;
  const double turn = sides > 4 ? 0.5 / sides : 0;
  const Curve outline = trace(sides, [&](double t) {
    const Point corner = polar(1, (t + turn) * kTurn);
    return Point(corner.x, corner.y * height);
  });
  const double line = random.real(0.025, 0.05);
  ink.moved({}, 0, {0.96, 0.96}).stroke(outline, line);
  if (random.chance(0.4)) ink.moved({}, 0, {0.86, 0.86}).stroke(outline, line / 2);
  const double room = 0.85 * std::cos(CV_PI / sides);
  const Type type{.font = random.pick({Font::sans_bold, Font::serif_bold})};
  const Canvas inside = ink.moved({}, 0, {room, room * height});
  inside.fitted_text(words::desk(random), centred({0, -0.58}, 1, 0.42), type);
  inside.fitted_text(words::status(random), centred({}, 1.85, 0.45), type);
  inside.fitted_text(words::numeric_date(random), centred({0, 0.55}, 1.4, 0.3), type);
  return {Shape::other, outline};
}

}  // namespace redseal::generator::framed
