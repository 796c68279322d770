#include <algorithm>

#include "generator/designs.hpp"
#include "generator/motifs.hpp"
#include "generator/words.hpp"

namespace redseal::generator::carved {
namespace {

void carve_type(const Canvas& canvas, Area area, cv::Size grid, double fullness, Random& random) {
  const bool korean = random.chance(0.35);
  const Font font = korean ? random.pick({Font::sans, Font::sans_bold, Font::serif_bold})
                           : random.pick({Font::sans, Font::brush, Font::brush_bold, Font::serif_bold});
  const std::u32string text = korean ? words::hangul(random, grid.area()) : words::classical(random, grid.area());
  for (int i = 0; i < grid.area(); ++i) {
    const Area place = cell(area, i % grid.width, grid.width, i / grid.width, grid.height);
    canvas.fitted_text(text.substr(i, 1), part(place, 0.05, 0.05, 0.9, 0.9), {.font = font, .weight = fullness * 0.06});
  }
}

/// Fills `area`, or the ellipse in it, with characters. `fullness` is the share of ink between neighbouring strokes.
void carve(const Canvas& canvas, Area area, cv::Size grid, bool round, double fullness, Random& random) {
  if (random.chance(0.35)) {
    carve_type(canvas, round ? part(area, 0.14, 0.12, 0.72, 0.76) : area, grid, fullness, random);
    return;
  }
  const double width = fullness * 0.17 * std::sqrt(area.area() / grid.area());
  for (Curve stroke : seal_script(grid.width, grid.height, random)) {
    if (round) stroke = to_disc(stroke);
    for (Point& point : stroke) point = at(area, (point.x + 1) / 2, (point.y + 1) / 2);
    canvas.stroke(stroke, width * random.real(0.85, 1.15));
  }
}

/// Old stone loses bits of its edge.
void chip(const Canvas& ink, Area whole, Random& random) {
  const Curve corners = rectangle(whole);
  for (int chips = random.chance(0.35) ? random.integer(2, 10) : 0; chips > 0; --chips) {
    const int side = random.integer(0, 3);
    const Point place = corners[side] + (corners[side + 1] - corners[side]) * random.real(0, 1);
    ink.cover(kWhite)
        .moved(place, (side + 1) * kTurn / 4)
        .fill(ellipse(centred({}, random.real(0.1, 0.5), random.real(0.06, 0.2))));
  }
}

Face block(const Canvas& ink, Random& random, bool tall, bool solid) {
  const Area whole = centred({}, tall ? random.real(0.55, 1.45) : random.real(1.9, 2), 2);
  const cv::Size grid =
      tall ? random.pick<cv::Size>({{1, 2}, {1, 2}, {1, 3}, {2, 3}, {2, 4}})
           : random.pick<cv::Size>({{2, 2}, {2, 2}, {2, 2}, {2, 2}, {2, 1}, {2, 3}, {3, 3}, {3, 2}, {3, 4}});
  const double corner = tall && random.chance(0.25) ? whole.width * 0.4 : random.scale(0.02, 0.25);
  if (solid) {
    ink.fill(rectangle(whole, corner));
    carve(ink.cover(kWhite), inset(whole, random.real(0.06, 0.18)), grid, false, random.real(0.25, 0.62), random);
  } else {
    const double rim = !tall && random.chance(0.12) ? random.real(0.14, 0.24) : random.scale(0.03, 0.11);
    ink.stroke(rectangle(inset(whole, rim / 2), std::max(corner, rim / 2)), rim);
    const bool doubled = random.chance(0.1);
    if (doubled) ink.stroke(rectangle(inset(whole, rim + 0.06)), 0.025);
    carve(ink, inset(whole, rim + (doubled ? 0.1 : random.real(0.01, 0.09))), grid, false, random.scale(0.18, 0.55),
          random);
  }
  chip(ink, whole, random);
  return {Shape::rect, rectangle(whole)};
}

}  // namespace

Face hanko(const Canvas& ink, Random& random) {
  const bool oval = random.chance(0.2);
  const double rim = random.scale(0.03, 0.1);
  const Area whole = centred({}, oval ? random.real(1.15, 1.55) : 2, 2);
  Face face = oval_rim(ink, whole, rim);
  Area inside = inset(whole, rim + 0.02);
  const cv::Size grid = oval ? cv::Size(1, random.integer(2, 3))
                             : random.pick<cv::Size>({{1, 2}, {1, 2}, {2, 1}, {2, 2}, {2, 2}, {1, 1}});
  if (random.chance(0.1)) {
    ink.fill(ellipse(inset(whole, rim / 2)));
    carve(ink.cover(kWhite), inset(inside, 0.06), grid, true, random.real(0.25, 0.5), random);
    return face;
  }
  if (!oval && random.chance(0.3)) {  // A company's registered seal in Japan or Korea.
    const std::u32string name = random.chance(0.4) ? words::hangul(random, 11) : words::classical(random, 11);
    ink.ring_text(name, {0.73, 0.73}, 6.1, {.font = Font::sans, .size = 0.36, .weight = random.real(0, 0.04)});
    inside = inset(whole, 0.48);
    ink.stroke(ellipse(inside), rim * 0.6);
  }
  carve(ink, inside, grid, true, random.scale(0.18, 0.5), random);
  return face;
}

Face square(const Canvas& ink, Random& random) { return block(ink, random, false, false); }
Face tablet(const Canvas& ink, Random& random) { return block(ink, random, true, false); }
Face intaglio(const Canvas& ink, Random& random) { return block(ink, random, random.chance(0.2), true); }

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

}  // namespace redseal::generator::carved
