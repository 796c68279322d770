#include <opencv2/imgproc.hpp>

#include "generator/drawing.hpp"
#include "generator/motifs.hpp"
#include "generator/typesetter.hpp"
#include "generator/words.hpp"

namespace redseal::generator::art {
namespace {

cv::Vec3b accent(Random& random) {
  return random.colour({kGold, {160, 80, 20}, {40, 40, 40}, {80, 150, 40}, {30, 140, 245}});
}

Curve shield() {
  return rounded({{0, -1}, {0.8, -0.85}, {0.8, 0.45}, {0, 1}, {-0.8, 0.45}, {-0.8, -0.85}, {0, -1}}, 0.25);
}

void swoosh(const Canvas& canvas, double sweep, double thickness) {
  canvas.fill(trace(60, [&](double t) {
    const double along = 1 - std::abs(2 * t - 1);
    return polar(t < 0.5 ? 1 : 1 - thickness * std::sin(along * CV_PI), along * sweep);
  }));
}

/// The device inside a solid logo.
void device(const Canvas& canvas, Random& random) {
  switch (random.integer(0, 5)) {
    case 0:
      canvas.fitted_text(words::brand(random).substr(0, random.integer(1, 2)), centred({}, 1.05, 0.95),
                         {.font = Font::sans_bold});
      break;
    case 1:
      canvas.fill(star({}, 0.62));
      break;
    case 2:
      for (int i = -1; i <= 1; ++i) {
        canvas.stroke(trace(20, [&](double t) { return Point(1.3 * t - 0.65, 0.3 * i + 0.12 * std::sin(t * kTurn)); }),
                      0.14);
      }
      break;
    case 3:
      draw_crest(canvas.moved({}, 0, {0.7, 0.7}), canvas, random);
      break;
    case 4:  // An open book.
      for (const double side : {-1.0, 1.0})
        canvas.fill({{side * 0.04, -0.25}, {side * 0.6, -0.42}, {side * 0.6, 0.3}, {side * 0.04, 0.47}});
      break;
    default:
      canvas.stroke(rectangle(centred({}, 0.7, 0.6), 0.1), 0.16);
      canvas.stroke({{0, -0.7}, {0, 0.7}}, 0.16);
  }
}

void logo_mark(const Canvas& ink, Random& random) {
  const Canvas light = ink.cover(random.chance(0.8) ? kWhite : kGold);
  const Canvas other = ink.cover(accent(random));
  switch (random.integer(0, 11)) {
    case 0:
      ink.fill(random.chance(0.7) ? circle({}, 1) : rectangle(centred({}, 2, 2), random.real(0.2, 0.5)));
      device(light, random);
      break;
    case 1:
      ink.fill(shield());
      if (random.chance(0.5)) light.moved({}, 0, {0.86, 0.86}).stroke(shield(), 0.05);
      device(light.moved({}, 0, {0.75, 0.75}), random);
      break;
    case 2:  // A college's badge.
      ink.fill(circle({}, 1));
      light.ring_text(words::latin_organisation(random), {0.8, 0.8}, 5, {Font::serif_bold, 0.24});
      light.stroke(circle({}, 0.62), 0.03);
      if (random.chance(0.5)) other.fill(circle({}, 0.6));
      device(light.moved({}, 0, {0.7, 0.7}), random);
      break;
    case 3:
      swoosh(ink.moved({}, random.real(0, kTurn)), random.real(3, 5.5), random.real(0.25, 0.6));
      swoosh(other.moved({}, random.real(0, kTurn), {0.6, 0.6}), 3.5, 0.7);
      break;
    case 4:
      for (int count = random.integer(3, 8), i = 0; i < count; ++i) {
        ink.moved({}, i * kTurn / count).fill(ellipse(centred({0.08, -0.58}, 2.2 / count, 0.82)));
      }
      break;
    case 5:
      ink.stroke(circle({}, 0.88), random.real(0.18, 0.28));
      device(random.chance(0.5) ? ink : other, random);
      break;
    case 6:
      ink.fill(petals(1, random.integer(14, 30), 0.08));
      light.fitted_text(random.pick({U"SALE", U"NEW", U"-50%", U"特价"}), centred({}, 1.3, 0.55),
                        {.font = Font::sans_bold});
      break;
    case 7:
      draw_crest(ink, light, random);
      break;
    case 8:  // A badge in two inks, which no seal has.
      ink.stroke(circle({}, 0.96), random.real(0.04, 0.09));
      (random.chance(0.6) ? other : ink)
          .ring_text(words::latin_organisation(random), {0.77, 0.77}, 5, {Font::sans_bold, 0.22});
      other.fill(random.chance(0.5) ? circle({}, 0.6) : petals(0.6, 5, 0.3));
      device(light.moved({}, 0, {0.65, 0.65}), random);
      break;
    case 9:  // A globe.
      for (const double width : {1.9, 1.3, 0.5}) ink.stroke(ellipse(centred({}, width, 1.9)), 0.09);
      for (const double y : {-0.5, 0.0, 0.5}) ink.stroke({{y * y / 2 - 0.95, y}, {0.95 - y * y / 2, y}}, 0.09);
      break;
    case 10:  // A trade mark in an oval.
      ink.fill(ellipse(centred({}, 2, random.real(1, 1.4))));
      light.fitted_text(words::brand(random), centred({}, 1.5, 0.42), {.font = Font::sans_bold});
      break;
    default:
      for (int i = 0; i < 3; ++i) {
        (i == 0 ? other : ink).moved({}, i * kTurn / 3).fill({{0, -0.05}, {0.3, -0.52}, {0, -1}, {-0.3, -0.52}});
      }
  }
}

/// One repeat of a border, in the square from -1 to 1.
void ornament(const Canvas& canvas, int style) {
  switch (style) {
    case 0:
      canvas.stroke({{-1, 0.8}, {0.7, 0.8}, {0.7, -0.8}, {-0.7, -0.8}, {-0.7, 0.3}, {0.2, 0.3}, {0.2, -0.3}}, 0.25);
      break;
    case 1:
      canvas.stroke(petals(0.9, 6, 0.5), 0.18);
      canvas.fill(circle({}, 0.25));
      break;
    case 2:
      canvas.stroke(trace(40, [](double t) { return polar(0.1 + t, t * 14); }), 0.2);
      break;
    case 3:
      for (const double phase : {0.0, 1.6, 3.1, 4.7}) {
        canvas.stroke(trace(12, [&](double t) { return Point(2 * t - 1, std::sin(t * kTurn + phase)); }), 0.1);
      }
      break;
    default:
      canvas.fill({{-1, 0}, {0, -0.9}, {1, 0}, {0, 0.9}});
  }
}

void flourish(const Canvas& corner, Random random) {
  for (int curls = random.integer(4, 9); curls > 0; --curls) {
    const double along = random.real(0.1, 1);
    const Point centre(along, random.real(0.1, 0.45) * (1.2 - along));
    const double radius = random.real(0.07, 0.18);
    Curve curl = trace(36, [&](double t) { return centre + polar(radius * t, t * 12); });
    corner.stroke(curl, 0.035);
    for (Point& point : curl) std::swap(point.x, point.y);
    corner.stroke(curl, 0.035);
  }
  if (random.chance(0.5)) corner.moved({0.16, 0.16}).fill(petals(0.16, 8, 0.4));
}

}  // namespace

void emblem(const Canvas& ink, Area area, Random& random) {
  const Canvas badge = ink.unit(area);
  const Canvas gold =
      badge.cover(mix(random.colour({kGold, {110, 215, 250}, {50, 160, 215}}), ink.colour(), random.real(0, 0.25)));
  if (random.chance(0.15)) {  // A quartered shield under a crown.
    const Canvas arms = badge.moved({0, 0.2}, 0, {0.8, 0.8});
    arms.fill(shield());
    for (const Point& corner : {Point(-0.7, -0.75), Point(0, -0.05)})
      arms.cover(accent(random)).fill(rectangle({corner, cv::Size2d(0.68, 0.68)}));
    gold.fill({{-0.4, -0.6}, {-0.5, -0.95}, {-0.2, -0.78}, {0, -1}, {0.2, -0.78}, {0.5, -0.95}, {0.4, -0.6}});
    return;
  }
  draw_arms(badge.cover(ink.colour()), gold, random);
  if (random.chance(0.6))
    gold.stroke(trace(40, [](double t) { return polar(0.86, 5 * t - 2.5); }), random.real(0.05, 0.2));
}

void logo(const Canvas& ink, Area area, Random& random) {
  const double side = std::min(area.width, area.height);
  logo_mark(ink.unit({area.x, area.y, side, side}), random);
  if (area.width < 2 * side) return;
  const Area name(area.x + 1.15 * side, area.y, area.width - 1.15 * side, side);
  const Canvas letters = random.chance(0.5) ? ink : ink.ink({30, 30, 30});
  letters.fitted_text(words::brand(random), part(name, 0, 0.12, 1, 0.5),
                      {.font = random.pick({Font::sans_bold, Font::brush_bold})});
  letters.fitted_text(words::latin_organisation(random), part(name, 0, 0.72, 1, 0.16), {.font = Font::sans});
}

void border(const Canvas& ink, Area area, Random& random) {
  const double band = random.real(4, 13);
  const int style = random.integer(0, 6);
  const bool patterned = style < 5;
  const bool solid = patterned && random.chance(0.3);
  if (solid) ink.stroke(rectangle(inset(area, band / 2)), band);
  ink.stroke(rectangle(area), random.scale(0.3, 1.5));
  ink.stroke(rectangle(inset(area, patterned ? band : 2)), 0.35);
  const Canvas pattern = solid ? ink.cover(random.colour({kGold, kWhite})) : ink;
  const Curve corners = rectangle(inset(area, band / 2));
  const bool flourishes = !patterned || random.chance(0.4);
  const double reach = random.real(18, 42);
  for (int side = 0; side < 4; ++side) {
    const Point along = corners[side + 1] - corners[side];
    const double angle = std::atan2(along.y, along.x);
    const int repeats = patterned ? cvRound(cv::norm(along) / band) : 0;
    for (int i = 0; i < repeats; ++i) {
      ornament(pattern.moved(corners[side] + along * (1.0 * i / repeats), angle, {band / 2, band * 0.42}), style);
    }
    if (flourishes) flourish(ink.moved(corners[side], angle, {reach, reach}), random);
  }
}

void photograph(const Canvas& ink, Area area, Random& random) {
  constexpr int kSide = 160;
  const auto any_colour = [&] {
    return random.colour({ink.colour(),
                          ink.colour(),
                          {130, 160, 220},
                          {60, 120, 70},
                          {220, 180, 140},
                          {40, 40, 50},
                          {70, 90, 150},
                          {225, 225, 230}});
  };
  cv::Mat picture(kSide, kSide, CV_8UC3, cv::Scalar(any_colour()));
  const Canvas scene(picture, cv::Matx33d(kSide, 0, 0, 0, kSide, 0, 0, 0, 1));
  if (random.chance(0.3)) {  // A portrait.
    scene.cover(any_colour()).fill(ellipse({0.08, 0.68, 0.84, 0.8}));
    scene.cover({30, 30, 35}).fill(ellipse({0.26, 0.1, 0.48, 0.45}));
    scene.cover({140, 170, 225}).fill(ellipse({0.3, 0.22, 0.4, 0.5}));
  } else {
    for (int i = 0, count = random.integer(20, 90); i < count; ++i) {
      const double size = 0.9 / (1 + 0.15 * i);
      const Area blob = centred(random.point({0, 0, 1, 1}), size * random.scale(0.4, 1.5), size);
      scene.cover(any_colour()).fill(random.chance(0.5) ? ellipse(blob) : rectangle(blob));
    }
  }
  cv::GaussianBlur(picture, picture, {}, random.real(0.5, 2));
  cv::Mat shade = random.field(picture.size(), 30) * 0.15 + 0.9;
  shade += random.field(picture.size(), 3) * random.real(0.02, 0.15);
  cv::cvtColor(shade, shade, cv::COLOR_GRAY2BGR);
  cv::multiply(picture, shade, picture, 1, CV_8U);
  ink.paste(picture, area);
}

void chart(const Canvas& ink, Area area, Random& random) {
  const int count = random.integer(3, 8);
  if (random.chance(0.5)) {
    const double hole = random.chance(0.5) ? random.real(0.4, 0.75) : 0.01;
    double start = 0;
    for (int i = 0; i < count; ++i) {
      const double sweep = (kTurn - start) * (i + 1 == count ? 1 : random.real(0.3, 0.7));
      const Canvas slice = (i % 2 ? ink.ink(accent(random)) : ink).unit(area);
      slice.stroke(trace(40, [&](double t) { return polar((1 + hole) / 2, start + t * sweep); }), 1 - hole);
      start += sweep;
    }
    return;
  }
  draw_grid(ink.ink({150, 150, 150}), area, 1, 5, 0.2);
  for (int i = 0; i < count; ++i) {
    const double height = random.real(0.15, 0.95);
    ink.cover(ink.colour()).fill(rectangle(part(cell(area, i, count, 0, 1), 0.2, 1 - height, 0.6, height)));
  }
}

}  // namespace redseal::generator::art
