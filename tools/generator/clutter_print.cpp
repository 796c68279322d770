#include "generator/drawing.hpp"
#include "generator/typesetter.hpp"
#include "generator/words.hpp"

namespace redseal::generator::print {
namespace {

constexpr Font kDisplayFonts[] = {Font::serif_bold, Font::serif_bold, Font::sans_bold, Font::brush_bold};

}  // namespace

void header(const Canvas& ink, Area area, Random& random) {
  const std::u32string texts[] = {words::organisation(random) + U"文件", words::organisation(random),
                                  words::title(random), words::latin_organisation(random)};
  const Type type{.font = random.pick(kDisplayFonts), .weight = random.chance(0.4) ? 0.02 : 0};
  const std::u32string text = random.pick(texts);
  const double width = std::min(area.width, text.size() * area.height * 0.65);
  ink.fitted_text(text, centred(at(area, 0.5, 0.3), width, area.height * 0.6), type);
  if (random.chance(0.7)) rule(ink, part(area, 0, 0.75, 1, 0.25), random);
}

void rule(const Canvas& ink, Area area, Random& random) {
  const double width = random.scale(0.3, 1.3);
  const Point left = at(area, 0, 0.5);
  const Point right = at(area, 1, 0.5);
  if (random.chance(0.3)) {
    ink.stroke({left, middle(area) - Point(6, 0)}, width);
    ink.stroke({middle(area) + Point(6, 0), right}, width);
    ink.fill(star(middle(area), random.real(2.5, 4.5)));
    return;
  }
  ink.stroke({left, right}, width);
  if (random.chance(0.4)) ink.stroke({left + Point(0, width + 0.6), right + Point(0, width + 0.6)}, 0.3);
}

void grid(const Canvas& ink, Area area, Random& random) {
  const int columns = cvCeil(area.width / random.real(12, 45));
  const int rows = cvCeil(area.height / random.real(7, 16));
  draw_grid(ink, area, columns, rows, random.real(0.15, 0.45));
  if (random.chance(0.5)) ink.stroke(rectangle(area), 0.7);
  const Typesetter setter(random);
  for (int i = 0; i < columns * rows; ++i) {
    const Area place = cell(area, i % columns, columns, i / columns, rows);
    const bool label = i < columns || i % columns == 0;
    if (random.chance(label ? 0.1 : 0.5)) continue;
    setter.label(label ? ink : ink.ink(kBlack),
                 label ? words::phrase(random, false).substr(0, 3) : words::digits(random, 5),
                 centred(middle(place), place.width * 0.85, 3.5), Font::serif);
  }
}

void filled_cells(const Canvas& ink, Area area, Random& random) {
  const int columns = cvCeil(area.width / random.real(8, 22));
  const int rows = cvCeil(area.height / random.real(6, 12));
  const Canvas figures = random.chance(0.5) ? ink.cover(kWhite) : ink.ink(kBlack);
  const double share = random.real(0.1, 0.45);
  const bool dots = random.chance(0.25);
  for (int i = 0; i < columns * rows; ++i) {
    const Area place = cell(area, i % columns, columns, i / columns, rows);
    const bool filled = random.chance(share);
    const Canvas ground = random.chance(0.8) ? ink : ink.ink({90, 170, 40});
    if (filled) ground.fill(dots ? circle(middle(place), place.height * 0.45) : rectangle(place));
    (filled ? figures : ink.ink(kBlack))
        .centred_text(words::digits(random, 2), middle(place), {Font::sans_bold, place.height * 0.6});
  }
  draw_grid(ink.ink(kBlack), area, columns, rows, 0.2);
}

void flow_chart(const Canvas& ink, Area area, Random& random) {
  const int columns = cvCeil(area.width / random.real(40, 70));
  const int rows = cvCeil(area.height / random.real(20, 36));
  const double width = random.real(0.3, 0.9);
  const double roundness = random.real(0, 0.5);
  const bool ovals = random.chance(0.2);
  Typesetter setter(random);
  for (int i = 0; i < columns * rows; ++i) {
    const Area place = cell(area, i % columns, columns, i / columns, rows);
    const Area box = centred(middle(place), place.width * random.real(0.6, 0.9), place.height * 0.6);
    ink.stroke(ovals ? ellipse(box) : rectangle(box, roundness * std::min(box.width, box.height) * 0.99), width);
    setter.paragraphs(ink.ink(kBlack), part(box, 0.13, 0.2, 0.78, 0.7), {Font::sans_bold, box.height / 4}, 1.3, false);
    if (i / columns + 1 == rows || random.chance(0.3)) continue;
    const Point tip = at(box, 0.5, 1) + Point(0, place.height * 0.4);
    ink.stroke({at(box, 0.5, 1), tip}, width);
    ink.fill({tip, tip + Point(-1.2, -2.5), tip + Point(1.2, -2.5)});
  }
}

void banner(const Canvas& ink, Area area, Random& random) {
  const double side = std::min(area.width, area.height);
  ink.fill(rectangle(area, random.chance(0.5) ? side * random.real(0.05, 0.45) : 0));
  const Canvas letters = ink.cover(random.chance(0.8) ? kWhite : kGold);
  const Font font = random.pick(kDisplayFonts);
  const std::u32string text =
      random.chance(0.6) || area.height > area.width ? words::title(random) : words::brand(random);
  if (area.width > area.height) {
    Typesetter(random).label(letters, text, centred(middle(area), area.width * 0.85, side * random.real(0.45, 0.7)),
                             font);
    return;
  }
  const int count = std::min<int>(text.size(), cvFloor(area.height / side / 0.75));
  for (int i = 0; i < count; ++i) {
    letters.centred_text(text.substr(i, 1), middle(cell(area, 0, 1, i, count)), {font, side * 0.62});
  }
}

void paragraph(const Canvas& ink, Area area, Random& random) {
  const Type type{random.pick({Font::serif, Font::serif_bold, Font::sans, Font::sans_bold}),
                  std::min(area.height, random.real(3, 7))};
  const bool english = random.chance(0.4);
  Typesetter(random).paragraphs(ink, area, type, random.real(1.15, 1.9), english);
}

void character(const Canvas& ink, Area area, Random& random) {
  const std::u32string_view choices = U"福囍春奖国回园田圆口日目品器轉龍賀喜ODQG@08§B%&";
  const char32_t text[] = {random.pick(choices), 0};
  ink.fitted_text(text, area, {.font = random.pick(kDisplayFonts), .weight = random.chance(0.4) ? 0.03 : 0});
}

void serial_number(const Canvas& ink, Area area, Random& random) {
  const std::u32string prefix = random.pick({U"No. ", U"№ ", U"", U"A "});
  ink.fitted_text(prefix + words::digits(random, 8), area,
                  {.font = random.pick({Font::mono, Font::latin_serif_bold, Font::serif})});
}

void barcode(const Canvas& ink, Area area, Random& random) {
  const bool square = area.width < 1.5 * area.height;
  const int columns = square ? 25 : 70;
  const int rows = square ? 25 : 1;
  for (int i = 0; i < columns * rows; ++i) {
    if (random.chance(0.5)) ink.fill(rectangle(cell(area, i % columns, columns, i / columns, rows)));
  }
  if (!square) return;
  for (const Point& corner : {Point(0, 0), Point(0.72, 0), Point(0, 0.72)}) {
    const Area finder = part(area, corner.x, corner.y, 0.28, 0.28);
    ink.cover(ink.colour()).fill(rectangle(finder));
    ink.cover(kWhite).stroke(rectangle(inset(finder, area.width * 0.06)), area.width * 0.04);
  }
}

void watermark(const Canvas& ink, Area area, Random& random) {
  const std::u32string text = random.pick({U"仅供存档使用", U"SAMPLE", U"内部资料", U"DRAFT", U"复印无效"});
  const Canvas pale = ink.ink(mix(ink.colour(), kWhite, random.real(0.3, 0.85)));
  pale.moved(middle(area), -random.real(0.2, 0.8)).centred_text(text, {}, {random.pick(kDisplayFonts), area.width / 5});
}

}  // namespace redseal::generator::print
