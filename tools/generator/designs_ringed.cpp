#include "generator/designs.hpp"
#include "generator/motifs.hpp"
#include "generator/words.hpp"

namespace redseal::generator::ringed {
namespace {

constexpr Font kSealFonts[] = {Font::serif,      Font::serif, Font::serif_bold,
                               Font::serif_bold, Font::sans,  Font::brush_bold};
constexpr Font kLatinFonts[] = {Font::serif_bold, Font::sans_bold, Font::sans, Font::latin_serif_bold};
const Area kDisc = centred({}, 2, 2);

Type seal_type(Random& random, double size) {
  return {.font = random.pick(kSealFonts),
          .size = size,
          .stretch = random.real(0.55, 0.8),
          .weight = random.real(0, 0.025)};
}

void centre_mark(const Canvas& ink, Random& random) {
  const double choice = random.real(0, 1);
  if (choice < 0.7) {
    ink.fill(star({}, random.real(0.26, 0.38)));
  } else if (choice < 0.87) {
    const Canvas arms = ink.unit(centred({0, random.real(0, 0.1)}, 2, random.real(0.9, 1.15)));
    draw_arms(arms, arms.cover(kWhite), random);
  } else if (choice < 0.93) {
    ink.stroke(trace(24, [](double t) { return polar(0.3, 0.2 + 4.2 * t); }), 0.12);
    ink.stroke({{-0.2, -0.2}, {0.32, 0.32}}, 0.11);
    ink.stroke({{-0.28, -0.04}, {-0.04, -0.28}}, 0.13);
  } else if (choice < 0.98) {
    ink.fitted_text(words::purpose(random), centred({}, 0.95, 0.26), seal_type(random, 1));
  }
}

Face latin_rings(const Canvas& ink, Random& random, double height) {
  const double line = random.real(0.014, 0.04);
  const double band = random.real(0.3, 0.42) * height;
  const Area whole = centred({}, 2, 2 * height);
  Face face = oval_rim(ink, whole, line * random.real(1, 1.8));
  if (random.chance(0.6)) ink.stroke(ellipse(inset(whole, line * 2 + 0.025)), line * 0.6);
  if (random.chance(0.85)) ink.stroke(ellipse(inset(whole, band)), line * 0.8);
  const Type type{.font = random.pick(kLatinFonts), .size = band * 0.62, .weight = random.chance(0.3) ? 0.04 : 0};
  const cv::Size2d radii(1 - band * 0.6, height - band * 0.6);
  const bool two_arcs = random.chance(0.5);
  ink.ring_text(words::latin_organisation(random), radii, two_arcs ? 3.6 : 5.7, type);
  if (two_arcs) ink.ring_text(U"★ " + words::latin_department(random) + U" ★", radii, -2.4, type);
  if (!two_arcs) ink.fill(star({0, radii.height}, band * 0.24));
  if (height == 1 && random.chance(0.35)) {
    const Canvas arms = ink.unit(inset(whole, band + 0.05));
    draw_arms(arms, arms.cover(kWhite), random);
    return face;
  }
  const Area inside = centred({}, 1.55 * (1 - band), 1.1 * (height - band));
  const bool bilingual = random.chance(0.3);
  for (int rows = random.integer(2, 4), row = 0; row < rows; ++row) {
    ink.fitted_text(bilingual ? words::purpose(random) : words::latin_department(random),
                    part(cell(inside, 0, 1, row, rows), 0, 0.14, 1, 0.72),
                    {.font = bilingual ? Font::brush_bold : type.font});
  }
  return face;
}

}  // namespace

Face company(const Canvas& ink, Random& random) {
  const double rim = random.scale(0.025, 0.08);
  Face face = oval_rim(ink, kDisc, rim);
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
  return face;
}

Face double_ring(const Canvas& ink, Random& random) { return latin_rings(ink, random, 1); }

Face invoice(const Canvas& ink, Random& random) {
  const double height = random.real(0.6, 0.78);
  if (random.chance(0.25)) return latin_rings(ink, random, height);
  const double rim = random.real(0.025, 0.06);
  const Area whole = centred({}, 2, 2 * height);
  Face face = oval_rim(ink, whole, rim);
  if (random.chance(0.2)) ink.stroke(ellipse(inset(whole, rim + 0.025)), 0.012);
  const Type type = seal_type(random, random.real(0.18, 0.27));
  const double margin = rim + 0.05 + type.size / 2;
  const std::size_t length = random.chance(0.2) ? 6 : std::u32string::npos;
  ink.ring_text(words::organisation(random).substr(0, length), {1 - margin, height - margin}, random.real(2.4, 3.9),
                type);
  if (const double choice = random.real(0, 1); choice < 0.65) {
    ink.fitted_text(words::digits(random, 18), centred({}, random.real(1.1, 1.3), 0.17), {.font = Font::sans});
  } else if (choice < 0.8) {
    ink.fill(star({0, -0.04}, 0.2));
  }
  ink.fitted_text(words::purpose(random), centred({0, height * 0.44}, random.real(0.8, 1), 0.2), type);
  if (random.chance(0.4)) ink.ring_text(words::digits(random, 13), {0.86, height - 0.12}, -1.1, {Font::sans_bold, 0.1});
  return face;
}

Face dater(const Canvas& ink, Random& random) {
  const double height = random.chance(0.25) ? random.real(0.62, 0.78) : 1;
  const double line = random.real(0.025, 0.06);
  const double band = random.real(0.22, 0.32) * height;
  const double chord = std::sqrt(1 - band * band / (height * height)) - line / 2;
  const Font font = random.pick({Font::sans, Font::serif_bold, Font::brush_bold});
  for (const double side : {-1.0, 1.0}) {
    ink.stroke({{-chord, side * band}, {chord, side * band}}, line * 0.7);
    if (random.chance(0.35)) {
      ink.ring_text(words::organisation(random).substr(0, 7), {0.76, height * 0.76}, -side * 2.1,
                    {font, 0.27 * height});
    } else {
      ink.fitted_text(words::desk(random), centred({0, side * height * 0.57}, random.real(0.7, 1.05), height * 0.38),
                      {.font = font});
    }
  }
  ink.fitted_text(words::numeric_date(random), centred({}, 1.6, band * 1.3), {.font = Font::sans});
  return oval_rim(ink, centred({}, 2, 2 * height), line);
}

Face souvenir(const Canvas& ink, Random& random) {
  const double line = random.real(0.025, 0.06);
  const double inner = random.real(0.58, 0.7);
  const bool solid_band = random.chance(0.25);
  if (solid_band) ink.stroke(circle({}, (0.92 + inner) / 2), 0.92 - inner);
  ink.stroke(circle({}, inner), line * 0.7);
  const Canvas letters = solid_band ? ink.cover(kWhite) : ink;
  const cv::Size2d radii = cv::Size2d(1, 1) * ((0.94 + inner) / 2);
  const Type type{random.pick({Font::brush_bold, Font::sans_bold}), (0.94 - inner) * 0.8};
  letters.ring_text(words::classical(random, random.integer(5, 9)), radii, 3, type);
  letters.ring_text(words::numeric_date(random), radii, -1.6, type);
  const Canvas picture = ink.moved({}, 0, {inner, inner});
  if (random.chance(0.5)) {
    draw_crest(picture.moved({}, 0, {0.88, 0.88}), picture.cover(kWhite), random);
  } else {
    const Point peak(random.around(0.3), -random.real(0.4, 0.7));
    const Curve mountain = rounded({{-0.9, 0.2}, peak, {0.9, 0.2}}, 0.2);
    random.chance(0.5) ? picture.fill(mountain) : picture.stroke(mountain, line * 1.5);
    for (const double y : {0.35, 0.52, 0.7}) {
      picture.stroke(trace(30, [&](double t) { return Point((2 * t - 1) * (1.2 - y), y + 0.05 * std::sin(t * 20)); }),
                     line * 1.5);
    }
  }
  return oval_rim(ink, kDisc, line);
}

}  // namespace redseal::generator::ringed
