#include "generator/documents.hpp"

#include <algorithm>

#include "generator/drawing.hpp"
#include "generator/palette.hpp"

namespace redseal::generator {
namespace {

/// The usual sizes of one kind of clutter.
struct Habit {
  Clutter kind;
  double least_width;
  double most_width;
  double least_aspect;  ///< Height over width.
  double most_aspect;
};

constexpr Habit kHabits[] = {{Clutter::header, 60, 170, 0.1, 0.25},
                             {Clutter::rule, 60, 180, 0.03, 0.03},
                             {Clutter::emblem, 16, 50, 1, 1},
                             {Clutter::logo, 10, 45, 1, 1},
                             {Clutter::logo, 14, 40, 1, 1},
                             {Clutter::logo, 35, 85, 0.2, 0.35},
                             {Clutter::grid, 45, 170, 0.2, 0.7},
                             {Clutter::filled_cells, 40, 160, 0.3, 0.8},
                             {Clutter::flow_chart, 45, 170, 0.4, 1},
                             {Clutter::banner, 22, 170, 0.1, 0.4},
                             {Clutter::banner, 9, 22, 2.5, 5},
                             {Clutter::paragraph, 25, 160, 0.08, 0.6},
                             {Clutter::character, 10, 60, 0.9, 1.2},
                             {Clutter::serial_number, 24, 50, 0.1, 0.16},
                             {Clutter::pen_loop, 12, 55, 0.35, 1.1},
                             {Clutter::pen_loop, 12, 35, 0.6, 1.1},
                             {Clutter::pen_ticks, 30, 120, 0.5, 1.2},
                             {Clutter::handwriting, 22, 120, 0.15, 0.6},
                             {Clutter::signature, 22, 55, 0.3, 0.6},
                             {Clutter::highlighter, 15, 120, 0.05, 0.3},
                             {Clutter::fingerprint, 11, 17, 1.2, 1.5},
                             {Clutter::photograph, 25, 130, 0.55, 1.35},
                             {Clutter::chart, 25, 75, 0.7, 1},
                             {Clutter::barcode, 15, 30, 1, 1},
                             {Clutter::barcode, 30, 55, 0.2, 0.3},
                             {Clutter::watermark, 50, 150, 0.6, 0.6},
                             {Clutter::icons, 10, 36, 1, 1},
                             {Clutter::icons, 40, 130, 0.12, 0.25},
                             {Clutter::flag, 18, 55, 0.62, 0.68},
                             {Clutter::rosette, 22, 50, 1, 1},
                             {Clutter::entry_boxes, 30, 130, 0.12, 0.3},
                             {Clutter::stain, 12, 70, 1, 1},
                             {Clutter::emblem, 16, 45, 1, 1},
                             {Clutter::logo, 16, 40, 1, 1}};

void furnish(Scene& scene, Random& random) {
  const Area page({}, scene.size);
  const auto maybe = [&](double probability, Clutter kind, Area area, const cv::Vec3b& colour) {
    if (random.chance(probability)) scene.clutter.push_back({kind, area, colour, random.seed()});
  };
  const cv::Vec3b red = palette::printed_red(random);
  if (scene.layout == Layout::letter) {
    maybe(0.35, Clutter::header, part(page, 0.11, 0.06, 0.78, random.real(0.06, 0.11)), red);
    maybe(0.15, Clutter::logo, part(page, 0.1, 0.015, 0.3, 0.045), red);
    maybe(0.12, Clutter::rule, part(page, 0.1, 0.9, 0.8, 0.02), red);
  } else if (scene.layout == Layout::certificate) {
    const double side = random.real(22, 36);
    const cv::Vec3b trim = random.colour({red, red, {80, 170, 205}, {60, 130, 235}, {130, 170, 170}});
    maybe(0.85, Clutter::border, inset(page, random.real(3, 12)), trim);
    maybe(0.5, Clutter::emblem, centred(at(page, 0.5, 0.13), side, side), red);
    maybe(0.35, Clutter::header, part(page, 0.25, 0.24, 0.5, 0.14), red);
    maybe(0.3, Clutter::barcode, centred(at(page, 0.2, 0.78), 24, 24), {30, 30, 30});
  } else if (scene.layout == Layout::invoice) {
    maybe(0.5, Clutter::serial_number, part(page, 0.75, 0.07, 0.18, 0.035), red);
    maybe(0.5, Clutter::barcode, centred(at(page, 0.12, 0.11), 18, 18), {50, 40, 40});
  } else if (scene.layout == Layout::receipt) {
    // The stripe that warns of the end of a till roll.
    maybe(0.2, Clutter::banner, part(page, random.pick({-0.1, 0.94}), -0.1, 0.16, 1.2), mix(red, kWhite, 0.55));
  }
}

}  // namespace

Scene random_document(Random& random) {
  Scene scene{.seed = random.seed(), .size = {210, 297}, .paper = palette::paper(random)};
  scene.layout = random.pick({Layout::letter, Layout::letter, Layout::letter, Layout::letter, Layout::table,
                              Layout::table, Layout::invoice, Layout::invoice, Layout::certificate, Layout::certificate,
                              Layout::receipt, Layout::notebook});
  if (scene.layout == Layout::invoice) scene.size = {random.real(210, 240), 140};
  if (scene.layout == Layout::receipt) scene.size = {random.real(58, 90), random.real(130, 200)};
  if (scene.layout == Layout::certificate && random.chance(0.6)) scene.size = {297, 210};
  scene.texture = random.chance(scene.layout == Layout::certificate ? 0.8 : 0.35) ? random.real(0.2, 1) : 0;
  scene.capture = random.chance(0.4) ? palette::camera(random) : palette::scanner(random);
  furnish(scene, random);
  return scene;
}

void scatter_clutter(Scene& scene, int count, Random& random) {
  constexpr int kTriesEach = 4;
  for (int tries = count * kTriesEach; tries > 0 && count > 0; --tries) {
    const Habit habit = random.pick(kHabits);
    const double width = std::min(random.scale(habit.least_width, habit.most_width), scene.size.width * 0.85);
    const double height = std::min(width * random.real(habit.least_aspect, habit.most_aspect), scene.size.height * 0.6);
    const Area area(random.point(inset({0, 0, scene.size.width - width, scene.size.height - height}, 4)),
                    cv::Size2d(width, height));
    const auto in_the_way = [&](const Item& item) { return displaces_text(item.kind) && !(item.area & area).empty(); };
    if (std::any_of(scene.clutter.begin(), scene.clutter.end(), in_the_way)) continue;
    cv::Vec3b colour = random.chance(0.5) ? palette::printed_red(random) : palette::seal_ink(random);
    if (random.chance(0.1)) colour = palette::other_ink(random);
    if (habit.kind == Clutter::grid && random.chance(0.4)) colour = random.colour({{60, 95, 160}});
    scene.clutter.push_back({habit.kind, area, colour, random.seed()});
    --count;
  }
}

}  // namespace redseal::generator
