#include "generator/designs.hpp"

#include "generator/motifs.hpp"
#include "generator/words.hpp"

namespace redseal::generator {
namespace {

constexpr Font kSealFonts[] = {Font::serif, Font::serif_bold, Font::serif_bold, Font::sans, Font::brush_bold};
constexpr Font kLatinFonts[] = {Font::serif_bold, Font::sans_bold, Font::sans, Font::latin_serif_bold};

Type seal_type(Random& random, double size) {
  return {.font = random.pick(kSealFonts),
          .size = size,
          .stretch = random.real(0.55, 0.8),
          .weight = random.real(0, 0.025)};
}

void oval_rim(const Canvas& ink, double height, double width) {
  ink.stroke(ellipse(inset(centred({}, 2, 2 * height), width / 2)), width);
}

void text_rows(const Canvas& ink, Area area, int rows, Font font, const std::function<std::u32string()>& next) {
  for (int row = 0; row < rows; ++row) {
    ink.fitted_text(next(), part(cell(area, 0, 1, row, rows), 0, 0.14, 1, 0.72), {.font = font});
  }
}

void centre_mark(const Canvas& ink, Random& random) {
  const double choice = random.real(0, 1);
  if (choice < 0.7) {
    ink.fill(star({}, random.real(0.26, 0.38)));
  } else if (choice < 0.87) {
    const Canvas arms = ink.unit(centred({0, random.real(0, 0.1)}, 2, random.real(0.9, 1.12)));
    draw_arms(arms, arms.cover(kWhite), random);
  } else if (choice < 0.94) {
    ink.stroke(trace(24, [](double t) { return polar(0.3, 0.2 + 4.2 * t); }), 0.12);
    ink.stroke({{-0.2, -0.2}, {0.32, 0.32}}, 0.11);
    ink.stroke({{-0.28, -0.04}, {-0.04, -0.28}}, 0.13);
  } else {
    ink.fitted_text(words::purpose(random), centred({}, 0.95, 0.26), seal_type(random, 1));
  }
}

Face company(const Canvas& ink, Random& random) {
  const double rim = random.real(0.03, 0.075);
  oval_rim(ink, 1, rim);
  double edge = 1 - rim - random.real(0.03, 0.07);
  if (random.chance(0.08)) {
    ink.stroke(circle({}, edge), 0.015);
    edge -= 0.04;
  }
  if (random.chance(0.1)) {
    ink.ring_text(words::latin_organisation(random), {edge - 0.06, edge - 0.06}, 5, {Font::sans_bold, 0.17});
    edge -= 0.17;
  }
  const Type type = seal_type(random, random.real(0.27, 0.39) * edge / 0.9);
  const bool has_purpose = random.chance(0.4);
  const double radius = edge - type.size * 0.47;
  ink.ring_text(words::organisation(random), {radius, radius}, random.real(3.6, has_purpose ? 4.2 : 5), type);
  centre_mark(ink, random);
  if (has_purpose) ink.fitted_text(words::purpose(random), centred({0, 0.53}, random.real(0.75, 1), 0.24), type);
  if (random.chance(0.55)) {
    ink.ring_text(words::digits(random, 13), {edge - 0.04, edge - 0.04}, -random.real(1.1, 1.6),
                  {Font::sans_bold, 0.12});
  }
  // Registered seals have fine breaks in the rim against forgery.
  for (int breaks = random.chance(0.25) ? random.integer(3, 12) : 0; breaks > 0; --breaks) {
    const double angle = random.real(0, kTurn);
    ink.cover(kWhite).stroke({polar(0.99 - rim, angle), polar(1.02, angle + 0.03)}, 0.015);
  }
  return {Shape::round, circle({}, 1)};
}

Face double_ring(const Canvas& ink, Random& random, double height) {
  const double line = random.real(0.014, 0.04);
  const double band = random.real(0.3, 0.4) * height;
  const Area whole = centred({}, 2, 2 * height);
  oval_rim(ink, height, line * random.real(1, 1.8));
  if (random.chance(0.6)) ink.stroke(ellipse(inset(whole, line * 2 + 0.025)), line * 0.6);
  ink.stroke(ellipse(inset(whole, band)), line * 0.8);
  const Type type{.font = random.pick(kLatinFonts), .size = band * 0.62};
  const cv::Size2d radii(1 - band * 0.6, height - band * 0.6);
  const bool two_arcs = random.chance(0.5);
  ink.ring_text(words::latin_organisation(random), radii, two_arcs ? 3.6 : 5.7, type);
  if (two_arcs) ink.ring_text(U"★ " + words::latin_department(random) + U" ★", radii, -2.4, type);
  if (!two_arcs) ink.fill(star({0, radii.height}, band * 0.24));
  if (height == 1 && random.chance(0.4)) {
    const Canvas arms = ink.unit(inset(whole, band + 0.05));
    draw_arms(arms, arms.cover(kWhite), random);
  } else {
    text_rows(ink, centred({}, 1.55 * (1 - band), 1.1 * (height - band)), random.integer(2, 3), type.font,
              [&] { return words::latin_department(random); });
  }
  return {height == 1 ? Shape::round : Shape::oval, ellipse(whole)};
}

Face invoice(const Canvas& ink, Random& random) {
  const double height = random.real(0.62, 0.78);
  if (random.chance(0.2)) return double_ring(ink, random, height);
  const double rim = random.real(0.025, 0.06);
  oval_rim(ink, height, rim);
  if (random.chance(0.2)) ink.stroke(ellipse(inset(centred({}, 2, 2 * height), rim + 0.025)), 0.012);
  const Type type = seal_type(random, random.real(0.2, 0.27));
  const double margin = rim + 0.05 + type.size / 2;
  ink.ring_text(words::organisation(random), {1 - margin, height - margin}, random.real(2.6, 3.9), type);
  if (const double choice = random.real(0, 1); choice < 0.7) {
    ink.fitted_text(words::digits(random, 18), centred({}, random.real(1.1, 1.3), 0.17), {.font = Font::sans});
  } else if (choice < 0.85) {
    ink.fill(star({0, -0.04}, 0.2));
  }
  ink.fitted_text(words::purpose(random), centred({0, height * 0.44}, random.real(0.8, 1), 0.2), type);
  if (random.chance(0.4)) ink.ring_text(words::digits(random, 13), {0.86, height - 0.12}, -1.1, {Font::sans_bold, 0.1});
  return {Shape::oval, ellipse(centred({}, 2, 2 * height))};
}

/// Fills `area`, or the ellipse in it, with characters. `fullness` is the share of ink between neighbouring strokes.
void carve(const Canvas& canvas, Area area, cv::Size grid, bool round, double fullness, Random& random) {
  if (random.chance(0.25)) {
    const Type type{.font = random.pick({Font::sans, Font::brush_bold, Font::serif_bold}), .weight = fullness * 0.07};
    if (round) area = part(area, 0.12, 0.12, 0.76, 0.76);
    for (int i = 0; i < grid.area(); ++i) {
      const Area place = cell(area, i % grid.width, grid.width, i / grid.width, grid.height);
      canvas.fitted_text(words::classical(random, 1), part(place, 0.05, 0.05, 0.9, 0.9), type);
    }
    return;
  }
  const double width = fullness * 0.17 * std::sqrt(area.area() / grid.area());
  for (Curve stroke : seal_script(grid.width, grid.height, random)) {
    if (round) stroke = to_disc(stroke);
    for (Point& point : stroke) point = at(area, (point.x + 1) / 2, (point.y + 1) / 2);
    canvas.stroke(stroke, width * random.real(0.85, 1.15));
  }
}

Face hanko(const Canvas& ink, Random& random) {
  const double height = random.chance(0.2) ? random.real(0.6, 0.78) : 1;
  const double rim = random.real(0.035, 0.1);
  const Area whole = centred({}, 2, 2 * height);
  oval_rim(ink, height, rim);
  Area inside = inset(whole, rim + 0.02);
  if (height == 1 && random.chance(0.25)) {
    ink.ring_text(words::classical(random, 11), {0.73, 0.73}, 6.1, {Font::brush_bold, 0.34});
    inside = inset(whole, 0.48);
    ink.stroke(ellipse(inside), rim * 0.6);
  }
  const cv::Size grid = height < 1 ? cv::Size(2, 1) : random.pick<cv::Size>({{1, 2}, {2, 1}, {2, 2}, {1, 1}});
  carve(ink, inside, grid, true, random.real(0.22, 0.5), random);
  return {height == 1 ? Shape::round : Shape::oval, ellipse(whole)};
}

Face block(const Canvas& ink, Random& random, bool tall, bool solid) {
  const Area whole = centred({}, tall ? random.real(0.8, 1.4) : random.real(1.9, 2), 2);
  const cv::Size grid = tall ? random.pick<cv::Size>({{1, 2}, {1, 2}, {1, 3}, {2, 3}, {2, 4}})
                             : random.pick<cv::Size>({{2, 2}, {2, 2}, {2, 2}, {2, 1}, {2, 3}, {3, 3}, {3, 2}});
  const double corner = random.scale(0.02, 0.22);
  const double rim = random.scale(0.035, tall ? 0.09 : 0.16);
  if (solid) {
    ink.fill(rectangle(whole, corner));
    carve(ink.cover(kWhite), inset(whole, rim + 0.03), grid, false, random.real(0.3, 0.62), random);
  } else {
    ink.stroke(rectangle(inset(whole, rim / 2), std::max(corner, rim / 2)), rim);
    const bool doubled = random.chance(0.1);
    if (doubled) ink.stroke(rectangle(inset(whole, rim + 0.06)), 0.025);
    carve(ink, inset(whole, rim + (doubled ? 0.1 : random.real(0.01, 0.07))), grid, false, random.real(0.2, 0.55),
          random);
  }
  return {Shape::rect, rectangle(whole)};
}

Face office(const Canvas& ink, Random& random) {
  const int rows = random.pick({1, 2, 2, 3, 3, 4});
  const Area whole = centred({}, 2, rows == 1 ? random.real(0.55, 0.9) : random.real(0.75, 1.1) + 0.12 * (rows - 2));
  const double rim = random.scale(0.014, 0.055);
  const double corner = random.chance(0.4) ? random.real(0.04, 0.14) : 0;
  ink.stroke(rectangle(inset(whole, rim / 2), corner), rim);
  if (random.chance(0.25)) ink.stroke(rectangle(inset(whole, rim + 0.03), corner * 0.7), 0.012);
  const Area inside = inset(whole, rim + random.real(0.05, 0.09));
  const double heading = rows == 1 ? 1 : random.real(1, 1.4) / rows;
  const bool chinese = random.chance(0.35);
  const bool hollow = !chinese && random.chance(0.2);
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

Face flower(const Canvas& ink, Random& random) {
  const int count = random.pick({5, 6, 8, 12, 16});
  const double depth = random.real(0.14, 0.24);
  const double rim = random.real(0.03, 0.08);
  ink.stroke(petals(1 - rim / 2, count, depth), rim);
  const bool solid = random.chance(0.25);
  if (solid) ink.fill(petals(0.88, count, depth));
  if (!solid) ink.stroke(petals(0.82, count, depth), rim * 0.6);
  const Canvas carver = solid ? ink.cover(kWhite) : ink;
  carver.stroke(circle({}, 0.58), rim * 0.6);
  carve(carver, centred({}, 1.08, 1.08), {2, random.integer(1, 2)}, true, random.real(0.25, 0.45), random);
  return {Shape::other, petals(1, count, depth)};
}

Face gourd(const Canvas& ink, Random& random) {
  const Area top = centred({0, -0.55}, random.real(0.75, 0.9), 0.9);
  const Area bottom = centred({0, 0.38}, random.real(1.05, 1.25), 1.24);
  const Curve upper = ellipse(top);
  const Curve lower = ellipse(bottom);
  constexpr double kWaist = -0.19;
  Curve outline;
  const auto add = [&](const Curve& curve, bool right, bool above) {
    std::copy_if(curve.begin() + 1, curve.end() - 1, std::back_inserter(outline),
                 [&](Point point) { return (point.x > 0) == right && (point.y < kWaist) == above; });
  };
  add(upper, true, true);
  add(lower, true, false);
  add(lower, false, false);
  add(upper, false, true);
  outline.push_back(outline.front());
  ink.stroke(outline, random.real(0.03, 0.06));
  for (const Area& lobe : {top, bottom}) carve(ink, inset(lobe, 0.12), {1, 1}, true, 0.33, random);
  return {Shape::other, outline};
}

}  // namespace

Face draw_design(const Canvas& canvas, Design design, std::uint64_t seed) {
  Random random(seed);
  switch (design) {
    case Design::company:
      return company(canvas, random);
    case Design::double_ring:
      return double_ring(canvas, random, 1);
    case Design::hanko:
      return hanko(canvas, random);
    case Design::invoice:
      return invoice(canvas, random);
    case Design::square:
      return block(canvas, random, false, false);
    case Design::tablet:
      return block(canvas, random, true, false);
    case Design::intaglio:
      return block(canvas, random, random.chance(0.2), true);
    case Design::office:
      return office(canvas, random);
    case Design::flower:
      return flower(canvas, random);
    case Design::gourd:
      break;
  }
  return gourd(canvas, random);
}

}  // namespace redseal::generator
