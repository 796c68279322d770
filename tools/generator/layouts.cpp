#include "generator/drawing.hpp"
#include "generator/typesetter.hpp"
#include "generator/words.hpp"

namespace redseal::generator {
namespace {

struct Job {
  Canvas black;
  Area page;
  Random& random;
  Typesetter& setter;
};

cv::Vec3b form_colour(Random& random) {
  return random.colour({{70, 105, 165}, {60, 85, 150}, {95, 135, 190}, {80, 80, 205}, {110, 140, 70}});
}

void english(const Job& job) {
  const Area text = inset(job.page, 8);
  const Type type{Font::latin, 3.9};
  constexpr double kPitch = 7;
  for (int row = 0; row * kPitch + type.size < text.height; ++row) {
    job.setter.line(job.black.ink({25, 25, 25}), {text.x, text.y + row * kPitch, text.width, type.size}, type, true);
  }
}

void signing_block(const Job& job, Area area, const Type& type) {
  const int parties = job.random.integer(1, 2);
  for (int party = 0; party < parties; ++party) {
    const Area column = cell(area, 1 - party, 2, 0, 1);
    const std::u32string rows[] = {words::organisation(job.random), parties == 2 ? U"代表（签章）：________" : U"",
                                   words::date(job.random)};
    for (int row = 0; row < 3; ++row) {
      job.setter.label(job.black, rows[row], centred(at(column, 0.5, row / 2.0), column.width * 0.9, type.size),
                       type.font);
    }
  }
}

void letter(const Job& job) {
  Random& random = job.random;
  const bool in_english = random.chance(0.3);
  const Type type{random.pick({Font::serif, Font::serif, Font::serif_bold, Font::sans, Font::brush}),
                  random.real(3.6, 5.6)};
  job.setter.label(job.black, in_english ? words::latin_organisation(random) : words::title(random),
                   centred(at(job.page, 0.5, random.real(0.1, 0.2)), job.page.width * 0.7, 7.5), Font::serif_bold);
  const double height = random.chance(0.2) ? 0.66 : random.real(0.2, 0.44);
  job.setter.paragraphs(job.black, part(job.page, 0.12, 0.26, 0.76, height), type, random.real(1.5, 2.2), in_english);
  if (height < 0.5) signing_block(job, part(job.page, 0.1, 0.75, 0.8, 0.07), type);
}

void table(const Job& job) {
  Random& random = job.random;
  job.setter.label(job.black, words::title(random), centred(at(job.page, 0.5, 0.09), 100, 7), Font::sans_bold);
  const Area area = part(job.page, 0.08, 0.15, 0.84, random.real(0.45, 0.76));
  const int columns = random.integer(2, 7);
  const int rows = cvCeil(area.height / random.real(8, 22));
  draw_grid(job.black, area, columns, rows, random.real(0.15, 0.4));
  for (int i = 0; i < columns * rows; ++i) {
    if (random.chance(0.35)) continue;
    const Area place = cell(area, i % columns, columns, i / columns, rows);
    job.setter.label(job.black, i % columns % 2 ? words::digits(random, 6) : words::phrase(random, false).substr(0, 4),
                     centred(middle(place), place.width * 0.9, 3.8), Font::serif);
  }
}

void invoice(const Job& job) {
  Random& random = job.random;
  const Canvas form = job.black.ink(form_colour(random));
  const Canvas entries = random.chance(0.6) ? job.black.ink(random.colour({{170, 95, 70}, {130, 80, 85}})) : job.black;
  const double line = random.real(0.18, 0.45);
  job.setter.label(form, U"云岫市通用机打发票", centred(at(job.page, 0.5, 0.1), job.page.width * 0.45, 7),
                   Font::brush_bold);
  for (const double y : {0.15, 0.158}) form.stroke({at(job.page, 0.3, y), at(job.page, 0.7, y)}, line);
  draw_grid(form, part(job.page, 0.07, 0.38, 0.86, 0.32), random.integer(5, 8), 1, line);
  for (const double y : {0.22, 0.7}) {
    const Area party = part(job.page, 0.07, y, 0.86, 0.16);
    form.stroke(rectangle(party), line);
    for (const double x : {0.04, 0.58, 0.62}) form.stroke({at(party, x, 0), at(party, x, 1)}, line);
    for (int row = 0; row < 4; ++row) {
      const Area strip = cell(party, 0, 1, row, 4);
      form.text(random.pick({U"名称：", U"识别号：", U"地址、电话：", U"开户行："}), at(strip, 0.05, 0.5),
                {Font::brush, 3.2});
      entries.text(row % 2 ? words::digits(random, 16) : words::organisation(random), at(strip, 0.17, 0.5),
                   {Font::serif, 3.2});
      entries.text(words::digits(random, 18), at(strip, 0.64, 0.5), {Font::mono, 3.2});
    }
  }
  job.setter.paragraphs(entries, part(job.page, 0.08, 0.42, 0.8, random.real(0.04, 0.2)), {Font::serif, 3.2}, 1.5,
                        false);
  form.text(U"收款：　　　　　　复核：　　　　　　开票：　　　　　　销售方：（章）", at(job.page, 0.1, 0.9),
            {Font::brush, job.page.width / 48});
}

void certificate(const Job& job) {
  Random& random = job.random;
  const Type type{random.pick({Font::brush_bold, Font::serif, Font::sans}), random.real(5, 8.5)};
  const Canvas heading =
      random.chance(0.5) ? job.black.ink(random.colour({{50, 135, 175}, {40, 100, 140}})) : job.black;
  job.setter.label(heading, words::title(random), centred(at(job.page, 0.5, 0.3), job.page.width * 0.6, 18),
                   Font::serif_bold);
  job.setter.paragraphs(job.black, part(job.page, 0.16, 0.42, 0.68, 0.26), type, 1.9, false);
  job.setter.label(job.black, words::organisation(random), part(job.page, 0.5, 0.74, 0.36, 0.03), type.font);
  job.setter.label(job.black, words::date(random), part(job.page, 0.5, 0.8, 0.36, 0.03), type.font);
}

void receipt(const Job& job) {
  Random& random = job.random;
  const Canvas entries =
      random.chance(0.4) ? job.black.ink(random.colour({{150, 70, 90}, {160, 100, 140}})) : job.black;
  const Canvas labels = random.chance(0.4) ? job.black.ink(form_colour(random)) : entries;
  const Type type{random.pick({Font::mono, Font::sans, Font::latin_bold}), random.real(3, 4.2), 0.8};
  const bool in_english = random.chance(0.6);
  const int rows = cvFloor(job.page.height / type.size / random.real(1.5, 2.2));
  job.setter.label(entries, words::latin_organisation(random), part(job.page, 0.1, 0.05, 0.8, 0.025), Font::sans_bold);
  for (int row = 0; row < rows * 0.8; ++row) {
    const Area strip = cell(part(job.page, 0.08, 0.12, 0.84, 1), 0, 1, row, rows);
    if (random.chance(0.15)) {
      labels.fitted_text(U"------------------------", part(strip, 0, 0.5, 1, 0.04), type);
    } else if (random.chance(0.85)) {
      job.setter.line(labels, part(strip, 0, 0, 0.55, 1), in_english ? type : Type{Font::serif, type.size}, in_english);
      entries.text(words::digits(random, 3) + U".00", at(strip, 0.75, 0.5), type);
    }
  }
}

void notebook(const Job& job) {
  Random& random = job.random;
  const Canvas ruling = job.black.ink(random.colour({{235, 205, 175}, {190, 185, 240}, {200, 200, 200}}));
  const int rows = cvRound(job.page.height / random.real(8, 11));
  draw_grid(ruling, inset(job.page, -2), random.chance(0.25) ? cvRound(rows * 0.7) : 1, rows, 0.25);
  job.black.ink({150, 140, 240}).stroke({at(job.page, 0.12, 0), at(job.page, 0.12, 1)}, 0.35);
  const cv::Vec3b pen = random.colour({{140, 60, 40}, {50, 45, 45}, {110, 110, 110}});
  hand::handwriting(job.black.ink(pen), part(job.page, 0.14, 0.1, 0.78, random.real(0.3, 0.8)), random);
}

void calligraphy(const Job& job, Area area) {
  const double size = job.random.real(6, 14);
  const int columns = std::max(1, cvFloor(area.width / size / 1.4));
  for (int column = 0; column < columns; ++column) {
    const Area place = cell(area, column, columns, 0, 1);
    hand::brush(job.black, {place.x, place.y, size, place.height * job.random.real(0.6, 1)}, job.random);
  }
}

void painting(const Job& job) {
  Random& random = job.random;
  for (int hills = random.integer(2, 6); hills > 0; --hills) {
    const Point foot = random.point(part(job.page, 0.15, 0.45, 0.7, 0.4));
    const cv::Size2d size(random.real(40, 130), random.real(10, 60));
    job.black.ink(random.colour({{205, 200, 180}, {190, 205, 195}, {190, 205, 225}})).fill(trace(30, [&](double t) {
      return foot + Point((t - 0.5) * size.width, -size.height * std::pow(std::sin(t * CV_PI), 2) + random.around(1.5));
    }));
  }
  for (int trees = random.integer(5, 16); trees > 0; --trees) {
    const Point root = random.point(part(job.page, 0.15, 0.6, 0.7, 0.35));
    const double height = random.real(15, 40);
    const Canvas leaves = job.black.ink(random.colour({{130, 140, 130}, {110, 115, 110}, {140, 155, 230}}));
    job.black.ink({110, 125, 150})
        .stroke(trace(6, [&](double t) { return root + Point(random.around(1), -t * height); }), 1);
    for (int leaf = 0; leaf < 40; ++leaf) {
      const Point spot = root - Point(0, height) + random.offset(height / 5) + random.offset(height / 6);
      leaves.stroke({spot, spot + random.offset(2)}, 0.8);
    }
    leaves.stroke(trace(8, [&](double t) { return root + Point(70 * (t - 0.5), random.around(0.7)); }), 0.4);
  }
  for (int houses = random.integer(0, 4); houses > 0; --houses) {
    const Canvas house = job.black.moved(random.point(part(job.page, 0.2, 0.5, 0.6, 0.35)));
    house.ink(random.colour({{170, 180, 245}, {150, 175, 230}})).fill({{-9, 0}, {-6, -6}, {6, -6}, {9, 0}});
    draw_grid(house.ink({110, 120, 150}), {-7, 0, 14, 6}, 3, 1, 0.4);
  }
  const Area mounting = part(job.page, random.real(0.8, 0.95), -0.1, 0.3, 1.2);
  job.black.ink(random.colour({{215, 245, 252}, {205, 225, 240}})).fill(rectangle(mounting));
  calligraphy(job, part(job.page, random.real(0.2, 0.6), 0.05, 0.18, 0.35));
}

}  // namespace

std::vector<Word> draw_layout(const Canvas& page, const Scene& scene) {
  Random random(scene.seed, 2);
  std::vector<Area> obstacles;
  for (const Item& item : scene.clutter) {
    if (displaces_text(item.kind)) obstacles.push_back(inset(item.area, -2));
  }
  Typesetter setter(random, obstacles);
  const cv::Vec3b black = random.colour({{15, 15, 15}, {25, 25, 25}, {45, 42, 42}, {38, 44, 52}, {85, 80, 80}});
  const Job job{page.ink(black), {{}, scene.size}, random, setter};
  switch (scene.layout) {
    case Layout::blank:
      break;
    case Layout::english:
      english(job);
      break;
    case Layout::letter:
      letter(job);
      break;
    case Layout::table:
      table(job);
      break;
    case Layout::invoice:
      invoice(job);
      break;
    case Layout::certificate:
      certificate(job);
      break;
    case Layout::receipt:
      receipt(job);
      break;
    case Layout::notebook:
      notebook(job);
      break;
    case Layout::calligraphy:
      calligraphy(job, part(job.page, 0.12, 0.08, 0.76, 0.84));
      break;
    case Layout::painting:
      painting(job);
      break;
  }
  return setter.placed();
}

}  // namespace redseal::generator
