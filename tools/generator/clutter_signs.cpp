#include "generator/drawing.hpp"
#include "generator/typesetter.hpp"
#include "generator/words.hpp"

namespace redseal::generator::signs {
namespace {

Curve heart() {
  return trace(48, [](double t) {
    const double a = t * kTurn;
    return Point(std::pow(std::sin(a), 3), -0.8 * std::cos(a) + 0.3 * std::cos(2 * a) + 0.13 * std::cos(3 * a) - 0.1);
  });
}

void pictogram(const Canvas& ink, int style, Random& random) {
  const Canvas black = ink.ink(kBlack);
  switch (style) {
    case 0:  // Forbidden.
      black.fitted_text(random.pick({U"P", U"火", U"♨", U"☎"}), centred({}, 1, 1), {.font = Font::sans_bold});
      ink.cover(ink.colour()).stroke(circle({}, 0.9), 0.2);
      ink.cover(ink.colour()).stroke({{-0.62, -0.62}, {0.62, 0.62}}, 0.18);
      break;
    case 1:
      ink.stroke(trace(3, [](double t) { return polar(0.9, t * kTurn); }), 0.14);
      black.centred_text(U"!", {0, -0.1}, {Font::sans_bold, 0.8});
      break;
    case 2:
      ink.stroke(circle({}, 0.93), random.real(0.06, 0.16));
      (random.chance(0.5) ? ink : black).centred_text(words::digits(random, 1), {}, {Font::latin_bold, 1.3});
      break;
    case 3:
      ink.stroke(rectangle(centred({}, 1.6, 1.6)), 0.08);
      ink.stroke({{-0.5, 0}, {-0.1, 0.5}, {0.9, -0.9}}, 0.18);
      break;
    case 4:
      ink.stroke({{-0.9, 0}, {0.9, 0}}, 0.6);
      ink.stroke({{0, -0.9}, {0, 0.9}}, 0.6);
      break;
    case 5:
      ink.fill(heart());
      break;
    case 6:
      ink.fill(star({}, 1));
      break;
    case 7:
      ink.fill({{-1, -0.25}, {0.2, -0.25}, {0.2, -0.7}, {1, 0}, {0.2, 0.7}, {0.2, 0.25}, {-1, 0.25}});
      break;
    default:  // A target.
      for (const double radius : {0.9, 0.55, 0.2}) ink.stroke(circle({}, radius), 0.18);
  }
}

}  // namespace

void icons(const Canvas& ink, Area area, Random& random) {
  const int count = cvCeil(area.width / area.height / 1.5);
  const int style = random.integer(0, 8);
  for (int i = 0; i < count; ++i) pictogram(ink.unit(cell(area, i, count, 0, 1)), style, random);
}

void flag(const Canvas& ink, Area area, Random& random) {
  const Canvas centre = ink.unit(area);
  if (random.chance(0.3)) {
    centre.fill(circle({}, 0.6));
    ink.ink(kBlack).stroke(rectangle(area), 0.15);
  } else if (random.chance(0.4)) {
    const int stripes = random.pick({3, 3, 7, 13});
    for (int i = 0; i < stripes; i += 2) ink.fill(rectangle(cell(area, 0, 1, i, stripes)));
  } else {
    ink.fill(rectangle(area));
    centre.cover(random.pick({kGold, kWhite})).fill(star(random.pick<Point>({{0, 0}, {-0.8, -0.4}}), 0.45));
  }
}

void rosette(const Canvas& ink, Area area, Random& random) {
  const Canvas badge = ink.cover(ink.colour()).unit(area).moved({0, -0.25}, 0, {0.75, 0.75});
  for (const double angle : {-0.35, 0.35}) {
    badge.moved({}, angle).fill({{-0.25, 0}, {0.25, 0}, {0.25, 1.65}, {0, 1.4}, {-0.25, 1.65}});
  }
  badge.fill(petals(1, random.integer(16, 36), 0.1));
  const Canvas trim = badge.cover(random.colour({kGold, kWhite}));
  trim.stroke(circle({}, 0.72), random.real(0.04, 0.15));
  trim.centred_text(random.pick({U"1", U"奖", U"★", U"優"}), {}, {Font::serif_bold, 0.9});
}

void entry_boxes(const Canvas& ink, Area area, Random& random) {
  const int count = cvCeil(area.width / area.height);
  const double gap = random.chance(0.5) ? area.height * 0.1 : 0;
  const double line = random.real(0.2, 0.6);
  const bool guides = random.chance(0.3);
  const bool written = random.chance(0.6);
  for (int i = 0; i < count; ++i) {
    const Area box = inset(cell(area, i, count, 0, 1), gap);
    ink.stroke(rectangle(box), line);
    if (guides) draw_grid(ink, box, 2, 2, line / 3);
    const std::u32string entry = guides ? words::classical(random, 1) : words::digits(random, 1);
    if (written) ink.ink(kBlack).centred_text(entry, middle(box), {Font::brush, box.height * 0.8});
  }
}

void stain(const Canvas& ink, Area area, Random& random) {
  const Canvas spill = ink.ink(mix(ink.colour(), {170, 205, 235}, random.real(0.3, 0.95))).unit(area);
  const Point phases = random.offset(CV_PI);
  const auto wobble = [&](double t) {
    return std::sin(3 * t * kTurn + phases.x) + 0.6 * std::sin(7 * t * kTurn + phases.y);
  };
  if (random.chance(0.35)) {  // The ring under a cup.
    spill.stroke(trace(60, [&](double t) { return polar(0.93 + 0.01 * wobble(t), phases.x + t * 5.6); }), 0.05);
    spill.stroke(trace(30, [&](double t) { return polar(0.9, phases.y + t * 2.5); }), 0.09);
    return;
  }
  spill.fill(trace(60, [&](double t) { return polar(0.62 + 0.14 * wobble(t), t * kTurn); }));
  for (int drops = random.integer(0, 8); drops > 0; --drops) {
    const Point place = random.offset(0.95);
    spill.fill(circle(place, random.scale(0.02, 0.1)));
  }
}

}  // namespace redseal::generator::signs
