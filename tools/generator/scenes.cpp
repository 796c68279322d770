#include <algorithm>

#include "generator/documents.hpp"
#include "generator/drawing.hpp"
#include "generator/palette.hpp"

namespace redseal::generator {
namespace {

constexpr int kPlacingTries = 20;

/// The resolution at which the page has this many megapixels.
double dpi_for(const Scene& scene, double megapixels) {
  return std::round(25400 * std::sqrt(megapixels / scene.size.area()));
}

Area reach(const Stamp& stamp) { return centred(stamp.centre, stamp.size, stamp.size); }

double usual_size(Design design, Random& random) {
  switch (design) {
    case Design::company:
      return random.real(36, 48);
    case Design::double_ring:
      return random.real(30, 42);
    case Design::invoice:
      return random.real(36, 46);
    case Design::office:
      return random.real(30, 62);
    case Design::hanko:
      return random.real(11, 22);
    case Design::dater:
      return random.real(15, 32);
    case Design::arched:
    case Design::souvenir:
      return random.real(32, 48);
    default:
      return random.real(16, 30);
  }
}

Stamp random_stamp(Design design, Random& random) {
  Stamp stamp{
      .design = design, .size = usual_size(design, random), .ink = palette::seal_ink(random), .seed = random.seed()};
  stamp.angle = random.chance(0.3) ? random.around(180) : random.around(random.pick({3.0, 15.0, 30.0}));
  stamp.squash = random.chance(0.12) ? random.real(0.88, 1) : 1;
  const bool electronic = random.chance(0.13);
  stamp.wear = electronic ? 0 : random.chance(0.2) ? random.real(0.55, 1) : random.real(0.08, 0.55);
  stamp.strength = electronic ? 1 : random.chance(0.2) ? random.real(0.25, 0.55) : random.real(0.6, 1);
  if (stamp.strength < 0.4) stamp.wear = std::min(stamp.wear, 0.6);
  return stamp;
}

Design office_design(Layout layout, Random& random) {
  if ((layout == Layout::invoice || layout == Layout::receipt) && random.chance(0.75)) {
    return random.pick({Design::invoice, Design::invoice, Design::office});
  }
  if (random.chance(0.38)) return Design::company;
  return random.pick({Design::double_ring, Design::double_ring, Design::double_ring, Design::invoice,
                      Design::office,      Design::office,      Design::square,      Design::square,
                      Design::hanko,       Design::hanko,       Design::intaglio,    Design::tablet,
                      Design::office,      Design::square,      Design::hanko,       Design::dater,
                      Design::dater,       Design::arched,      Design::polygon,     Design::souvenir});
}

/// Nobody stamps on a photograph or a logo, and seals overlap only at their rims.
bool is_free(const Scene& scene, const Stamp& stamp, double least_distance) {
  const auto too_near = [&](const Stamp& other) {
    const Point apart = other.centre - stamp.centre;
    return std::max(std::abs(apart.x), std::abs(apart.y)) < least_distance * (other.size + stamp.size) / 2;
  };
  const auto hides = [&](const Item& item) {
    return displaces_text(item.kind) && item.kind != Clutter::grid && !(inset(item.area, 2) & reach(stamp)).empty();
  };
  return std::none_of(scene.stamps.begin(), scene.stamps.end(), too_near) &&
         std::none_of(scene.decoys.begin(), scene.decoys.end(), too_near) &&
         std::none_of(scene.clutter.begin(), scene.clutter.end(), hides);
}

Point office_place(const Scene& scene, double size, Random& random) {
  const Area page({}, scene.size);
  if (!scene.stamps.empty() && random.chance(0.3)) {
    const Stamp& other = scene.stamps.back();
    return other.centre +
           polar((other.size + size) / 2 * random.real(0.75, 1.1), random.pick({-1, 1}) * random.real(1.2, 1.9));
  }
  if (random.chance(0.1)) {
    const Point on_edge = random.chance(0.7) ? at(page, random.pick({0, 1, 1}), random.real(0.2, 0.8))
                                             : at(page, random.real(0.2, 0.8), 1);
    return on_edge + (middle(page) - on_edge) * (size * random.real(-0.15, 0.4) / cv::norm(middle(page) - on_edge));
  }
  const Area inside = inset(page, size * 0.55);
  return random.point(random.chance(0.5) ? part(inside, 0.1, 0.72, 0.8, 0.2) : inside);
}

void add_other_inks(Scene& scene, Random& random) {
  if (!random.chance(0.15)) return;
  Stamp decoy = random_stamp(office_design(scene.layout, random), random);
  decoy.ink = palette::other_ink(random);
  decoy.centre = random.point(inset({{}, scene.size}, decoy.size / 2));
  scene.decoys.push_back(decoy);
}

void sign_across(Scene& scene, const Stamp& stamp, Random& random) {
  const Area area = centred(stamp.centre + random.offset(stamp.size * 0.4), random.real(25, 50), random.real(10, 20));
  scene.clutter.push_back({random.pick({Clutter::signature, Clutter::signature, Clutter::handwriting}), area,
                           palette::dark_pen(random), random.seed()});
}

Scene office(Random& random) {
  Scene scene = random_document(random);
  scatter_clutter(scene, random.pick({0, 0, 1, 2, 4}), random);
  add_other_inks(scene, random);
  const std::size_t count = random.pick({1, 1, 2, 2, 3, 4});
  for (int tries = 0; scene.stamps.size() < count && (tries < kPlacingTries || scene.stamps.empty()); ++tries) {
    if (tries == kPlacingTries) scene.clutter.clear();
    Stamp stamp = random_stamp(office_design(scene.layout, random), random);
    stamp.centre = office_place(scene, stamp.size, random);
    if (!is_free(scene, stamp, 0.72)) continue;
    if (stamp.size > 30 && Area({}, scene.size).contains(reach(stamp).br()) && reach(stamp).x > 0 &&
        random.chance(0.04))
      stamp.overhang = random.real(0.3, 0.6);
    scene.stamps.push_back(stamp);
    if (stamp.size > 24 && random.chance(0.3)) sign_across(scene, stamp, random);
    if (random.chance(0.06)) {
      const Area line = centred(stamp.centre + random.offset(stamp.size * 0.5), scene.size.width * 0.8, 4);
      scene.clutter.push_back({Clutter::rule, line, palette::printed_red(random), random.seed()});
    }
  }
  scene.dpi = dpi_for(scene, random.scale(0.6, 2.4));
  return scene;
}

Scene crop(Random& random) {
  Stamp stamp =
      random_stamp(office_design(random.pick({Layout::letter, Layout::letter, Layout::invoice}), random), random);
  const double side = stamp.size * random.scale(0.95, 1.6);
  Scene scene{.seed = random.seed(), .size = {side * random.real(1, 1.2), side}, .paper = palette::paper(random)};
  scene.capture = random.chance(0.5) ? palette::camera(random) : palette::scanner(random);
  scene.capture.desk = 0;
  scene.capture.blur *= random.real(1, 2);
  const Area page({}, scene.size);
  stamp.centre = middle(page) + random.offset(side * 0.05);
  scene.stamps = {stamp};
  const Area text = centred(random.point(page), 120, random.real(8, 50));
  scene.clutter.push_back(
      {random.pick({Clutter::paragraph, Clutter::paragraph, Clutter::grid}), text, {35, 35, 35}, random.seed()});
  if (random.chance(0.25)) sign_across(scene, stamp, random);
  scene.dpi = dpi_for(scene, random.scale(0.05, 0.6));
  return scene;
}

Scene shrine(Random& random) {
  Scene scene{.seed = random.seed(),
              .size = {120, 165},
              .paper = random.colour({{245, 248, 250}, {220, 238, 248}}),
              .texture = 0.5};
  scene.capture = random.chance(0.8) ? palette::camera(random) : palette::scanner(random);
  const Area page({}, scene.size);
  for (const Point& place : {Point(0.5, 0.5), Point(0.8, 0.16), Point(0.2, 0.84), Point(0.5, 0.14)}) {
    const bool main = scene.stamps.empty();
    Stamp stamp = random_stamp(random.pick({Design::square, Design::square, Design::square, Design::hanko,
                                            Design::flower, main ? Design::souvenir : Design::tablet,
                                            main ? Design::intaglio : Design::gourd, Design::tablet}),
                               random);
    stamp.size = main ? random.real(45, 72) : random.real(22, 52);
    stamp.centre = at(page, place.x, place.y) + random.offset(4);
    stamp.angle = random.around(4);
    stamp.strength = random.real(0.65, 1);
    if (main || (random.chance(0.45) && is_free(scene, stamp, 0.95))) scene.stamps.push_back(stamp);
  }
  const cv::Vec3b black = random.colour({{18, 18, 20}, {35, 35, 38}});
  for (const Area& column :
       {centred(at(page, 0.5, 0.5), random.real(24, 44), 140), centred(at(page, 0.84, 0.25), random.real(16, 26), 55),
        centred(at(page, 0.13, 0.55), random.real(10, 15), 120)}) {
    scene.clutter.push_back({Clutter::brush, column, black, random.seed()});
  }
  scene.dpi = dpi_for(scene, random.scale(0.5, 1.4));
  return scene;
}

Scene scroll(Random& random) {
  Scene scene{.seed = random.seed(),
              .size = {random.real(280, 400), 200},
              .paper = random.colour({{135, 170, 188}, {150, 195, 215}, {110, 150, 185}, {205, 228, 238}}),
              .texture = random.real(0.6, 1),
              .layout = random.pick({Layout::painting, Layout::painting, Layout::calligraphy})};
  scene.capture = palette::scanner(random);
  const Area page = inset({{}, scene.size}, 10);
  for (int tries = random.integer(20, 90); tries > 0; --tries) {
    Stamp stamp = random_stamp(
        random.pick({Design::square, Design::square, Design::square, Design::square, Design::intaglio, Design::intaglio,
                     Design::intaglio, Design::tablet, Design::tablet, Design::hanko, Design::gourd}),
        random);
    stamp.size = random.chance(0.15) ? random.real(26, 42) : random.real(10, 26);
    stamp.centre =
        random.point(random.pick({part(page, 0, 0, 0.15, 1), part(page, 0.82, 0, 0.18, 1), part(page, 0, 0, 1, 0.25)}));
    if (!scene.stamps.empty() && random.chance(0.5)) {  // Collectors stack their seals in columns.
      const Stamp& above = scene.stamps.back();
      const Point below = above.centre + Point(random.around(2), (above.size + stamp.size) * random.real(0.53, 0.7));
      if (page.contains(below)) stamp.centre = below;
    }
    stamp.angle = random.around(2.5);
    stamp.ink = random.colour({{110, 105, 235}, {120, 130, 245}, {90, 85, 205}, {70, 70, 225}, {125, 125, 215}});
    stamp.strength = random.real(0.55, 1);
    stamp.wear = random.real(0.15, 0.6);
    if (is_free(scene, stamp, 1.04)) scene.stamps.push_back(stamp);
  }
  scene.dpi = dpi_for(scene, random.real(1.2, 2.4));
  return scene;
}

Scene clutter(Random& random) {
  Scene scene = random_document(random);
  scatter_clutter(scene, random.integer(3, 9), random);
  add_other_inks(scene, random);
  scene.dpi = dpi_for(scene, random.scale(0.6, 2.4));
  return scene;
}

Scene form(Random& random, bool green) {
  Scene scene{.size = {210, 148}, .dpi = 130, .paper = {244, 250, 252}, .layout = Layout::table};
  scene.clutter = {{Clutter::serial_number, {160, 10, 34, 4.5}, {40, 35, 200}, random.seed()}};
  if (!green)
    scene.decoys = {
        {.design = Design::double_ring, .centre = {32, 26}, .size = 32, .ink = {45, 70, 205}, .wear = 0, .seed = 2}};
  scene.stamps = {{.centre = random.point({110, 85, 65, 35}),
                   .size = random.real(38, 42),
                   .angle = random.around(40),
                   .ink = green ? random.colour({{90, 150, 30}}) : random.colour({{60, 50, 216}, {85, 65, 225}}),
                   .strength = random.real(0.75, 1),
                   .wear = random.real(0.15, 0.4),
                   .seed = random.seed()}};
  scene.clutter.push_back(
      {Clutter::signature, centred(random.point({50, 115, 40, 15}), 35, 13), palette::dark_pen(random), random.seed()});
  scene.capture = {.light = cv::Vec3d::all(random.real(0.92, 1)),
                   .slant = random.real(0, 0.01),
                   .blur = 0.5,
                   .noise = random.real(1, 2),
                   .jpeg_quality = random.integer(80, 92)};
  return scene;
}

Scene prose(Random& random) {
  Scene scene{.seed = random.seed(), .size = {130, 90}, .dpi = 300, .layout = Layout::english};
  Stamp stamp =
      random_stamp(random.pick({Design::company, Design::company, Design::invoice, Design::double_ring}), random);
  stamp.centre = middle({{}, scene.size}) + random.offset(12);
  stamp.strength = random.real(0.8, 1);
  stamp.wear = random.real(0.1, 0.4);
  scene.stamps = {stamp};
  scene.capture = {.blur = 0.7, .noise = 2, .jpeg_quality = 88};
  return scene;
}

Scene scene_of(Kind kind, Random& random) {
  switch (kind) {
    case Kind::office:
      return office(random);
    case Kind::crop:
      return crop(random);
    case Kind::shrine:
      return shrine(random);
    case Kind::scroll:
      return scroll(random);
    case Kind::clutter:
      return clutter(random);
    case Kind::form:
      return form(random, false);
    case Kind::green_form:
      return form(random, true);
    case Kind::prose:
      return prose(random);
    case Kind::mixed:
      break;
  }
  const double choice = random.real(0, 1);
  return scene_of(choice < 0.52   ? Kind::office
                  : choice < 0.82 ? Kind::clutter
                  : choice < 0.9  ? Kind::crop
                  : choice < 0.97 ? Kind::shrine
                                  : Kind::scroll,
                  random);
}

}  // namespace

Scene random_scene(std::uint64_t seed, const Options& options) {
  Random random(seed, 5);
  Scene scene = scene_of(options.kind, random);
  scene.dpi = options.dpi.value_or(scene.dpi);
  return scene;
}

}  // namespace redseal::generator
