#include "generator/drawing.hpp"
#include "generator/words.hpp"

namespace redseal::generator::hand {
namespace {

double pen_width(Random& random) { return random.scale(0.3, 0.9); }

/// Joined-up loops from the left of `area` to its right.
Curve scrawl(Area area, int loops, Random& random) {
  Curve corners;
  for (int i = 0; i < 3 * loops; ++i) {
    const double x = (i / 3.0 + (i % 3 == 1 ? -0.7 : 0) + random.around(0.35) + 0.5) / (loops + 0.5);
    const double tall = random.chance(0.25) ? 0.7 : 0.3;
    corners.push_back(at(area, x, 0.55 + (i % 3 == 2 ? 0.35 : -tall) * random.real(0.3, 1.2)));
  }
  return rounded(corners, area.height);
}

void written_character(const Canvas& canvas, char32_t character, Point centre, Type type, Random& random) {
  type.size *= random.real(0.85, 1.15);
  type.stretch = random.real(0.85, 1.15);
  const Point place = centre + random.offset(type.size * 0.07);
  canvas.moved(place, random.around(0.12) - 0.06).centred_text({&character, 1}, {}, type);
}

}  // namespace

void pen_loop(const Canvas& ink, Area area, Random& random) {
  if (random.chance(0.7)) {
    const Type type{Font::serif_bold, std::min(5.0, area.height * 0.4)};
    const auto count = static_cast<std::size_t>(area.width * 0.7 / type.size);
    ink.ink({35, 35, 35}).centred_text(words::phrase(random, false).substr(0, count), middle(area), type);
  }
  const double width = pen_width(random);
  if (random.chance(0.25)) {  // Drawn on a screen.
    ink.stroke(random.chance(0.5) ? ellipse(area) : rectangle(area), width);
    return;
  }
  const double start = random.real(0, kTurn);
  const double turns = random.chance(0.2) ? random.real(1.8, 2.3) : random.real(0.9, 1.25);
  const double drift = random.around(0.14);
  const double wobble = random.real(0.02, 0.08);
  const Canvas loop = ink.moved(middle(area), random.around(0.3));
  loop.stroke(trace(90,
                    [&](double t) {
                      const double angle = t * turns * kTurn;
                      const Point unit =
                          polar(0.5 * (1 + drift * (t - 0.5) + wobble * std::sin(2.3 * angle)), start + angle);
                      return Point(unit.x * area.width, unit.y * area.height);
                    }),
              width);
}

void pen_ticks(const Canvas& ink, Area area, Random& random) {
  const double width = pen_width(random);
  for (int marks = random.integer(1, 7); marks > 0; --marks) {
    const double size = random.scale(4, 14);
    const Point place = random.point(area);
    const Canvas mark = ink.moved(place, random.around(0.25), {size, size});
    switch (random.integer(0, 4)) {
      case 0:
        mark.stroke({{-0.5, -0.5}, {0.5, 0.55}}, width / size);
        mark.stroke({{0.5, -0.55}, {-0.45, 0.5}}, width / size);
        break;
      case 1:
        mark.stroke(trace(60, [](double t) { return Point(4 * t - 2, 0.06 * std::sin(t * 45)); }), width / size);
        break;
      case 2:
        mark.centred_text(words::digits(random, 2), {}, {Font::brush, 1.4});
        for (const double y : {0.7, 0.85}) mark.stroke({{-0.9, y}, {1, y - 0.1}}, width / size);
        break;
      default:
        mark.stroke(rounded({{-0.5, 0}, {-0.1, 0.5}, {0.4, -0.3}, {1.2, -0.9}}, 0.15), width / size);
    }
  }
}

void handwriting(const Canvas& ink, Area area, Random& random) {
  const Type type{random.pick({Font::brush, Font::brush_bold}), random.real(4.5, 8)};
  const bool joined = random.chance(0.45);
  const double width = pen_width(random) * 0.8;
  const int rows = cvCeil(area.height / type.size / 1.6);
  for (int row = 0; row < rows; ++row) {
    const Area line = part(cell(area, 0, 1, row, rows), 0, 0, random.real(0.5, 1), 1);
    for (double x = line.x; x < line.br().x;) {
      const int loops = joined ? random.integer(2, 7) : 2;
      const Area word(x, line.y, loops * type.size * 0.45, type.size);
      if (joined) ink.stroke(scrawl(word, loops, random), width);
      if (!joined) written_character(ink, random.pick(words::phrase(random, false)), middle(word), type, random);
      x += word.width + (joined ? type.size * 0.5 : 0);
    }
  }
}

void signature(const Canvas& ink, Area area, Random& random) {
  const double width = pen_width(random);
  const Canvas slanted = ink.moved(middle(area), random.real(-0.4, 0.1));
  const Area place = centred({}, area.width, area.height);
  slanted.stroke(scrawl(place, random.integer(4, 9), random), width);
  if (random.chance(0.6))
    slanted.stroke(rounded({at(place, 0, 1), at(place, 0.5, 0.7), at(place, 1.3, 0.7)}, 20), width);
}

void highlighter(const Canvas& ink, Area area, Random& random) {
  const Canvas pale = ink.ink(random.colour({mix(ink.colour(), kWhite, 0.55), {210, 130, 255}, {110, 190, 255}}));
  const int rows = cvCeil(area.height / 8);
  for (int row = 0; row < rows; ++row) {
    const Area line = part(cell(area, 0, 1, row, rows), 0, 0, random.real(0.5, 1), 1);
    pale.stroke(trace(5, [&](double t) { return at(line, t, 0.5) + random.offset(0.4); }), 4.5);
  }
}

void fingerprint(const Canvas& ink, Area area, Random& random) {
  const Canvas finger = ink.moved(middle(area), random.around(1), {area.width / 2, area.height / 2});
  const double ragged = random.real(0, kTurn);
  const auto reach = [&](double angle) {
    return 0.9 + 0.07 * std::sin(3 * angle + ragged) + 0.04 * std::sin(7 * angle);
  };
  finger.ink(mix(ink.colour(), kWhite, random.real(0.45, 0.95))).fill(trace(50, [&](double t) {
    return polar(reach(t * kTurn) * 0.93, t * kTurn);
  }));
  constexpr int kRidges = 17;
  const Point core = random.offset(0.25);
  for (int ridge = 1; ridge <= kRidges; ++ridge) {
    const double share = 1.0 * ridge / kRidges;
    for (double start = random.real(0, 1); start < kTurn;) {
      const double sweep = random.real(0.2, 1.2);
      finger.ink(mix(ink.colour(), kWhite, random.real(0, 0.6) * share))
          .stroke(trace(8,
                        [&](double t) {
                          return core * (1 - share) + polar(share * reach(start + t * sweep), start + t * sweep);
                        }),
                  0.035);
      start += sweep + random.real(0, 0.4) * share;
    }
  }
}

void brush(const Canvas& ink, Area area, Random& random) {
  const int count = std::max(1, cvRound(area.height / area.width));
  const Type type{
      .font = Font::brush_bold, .size = area.width * 1.05, .weight = area.width > 15 ? random.real(0, 0.045) : 0};
  for (int i = 0; i < count; ++i) {
    written_character(ink, words::classical(random, 1)[0], middle(cell(area, 0, 1, i, count)), type, random);
  }
}

}  // namespace redseal::generator::hand
