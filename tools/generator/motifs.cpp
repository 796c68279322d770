#include "generator/motifs.hpp"

namespace redseal::generator {
namespace {

/// The strokes of one radical in the unit square, with `bars` rows.
std::vector<Curve> radical(int bars, Random& random) {
  std::vector<Curve> strokes;
  const auto level = [&](int bar) { return bar / (bars - 1.0); };
  const double drop = 0.65 / bars;
  switch (random.integer(0, 8)) {
    case 0:  // Bars on a stem.
      strokes.push_back({{0.5, 0}, {0.5, 1}});
      for (int i = 0; i < bars; ++i) strokes.push_back({{0, level(i)}, {1, level(i)}});
      break;
    case 1:  // A box with bars.
      strokes.push_back({{0.5, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {0.5, 0}});
      for (int i = 1; i < bars - 1; ++i) strokes.push_back({{0, level(i)}, {1, level(i)}});
      if (random.chance(0.4)) strokes.push_back({{0.5, 0}, {0.5, 1}});
      break;
    case 2:  // Branches.
      strokes.push_back({{0.5, 0}, {0.5, 1}});
      strokes.push_back({{0, 0}, {0, drop}, {1, drop}, {1, 0}});
      strokes.push_back({{0, 1}, {0, drop + level(1) * 0.7}, {1, drop + level(1) * 0.7}, {1, 1}});
      break;
    case 3:  // A meander.
      strokes.emplace_back();
      for (int i = 0; i < 2 * bars; ++i) strokes[0].emplace_back((i + 1) / 2 % 2, level(i / 2));
      break;
    case 4:  // A roof over bars.
      strokes.push_back({{0, 1}, {0, 0}, {1, 0}, {1, 1}});
      strokes.push_back({{0.5, level(1)}, {0.5, 1}});
      for (int i = 1; i < bars; ++i) strokes.push_back({{0.25, level(i)}, {0.75, level(i)}});
      break;
    case 5:  // An eye on a stalk.
      strokes.push_back(trace(14, [](double t) { return Point(0.5, 0.3) + polar(0.3, t * kTurn); }));
      strokes.push_back({{0, 1}, {0.1, 0.7}, {0.5, 0.6}, {0.9, 0.7}, {1, 1}});
      break;
    case 6:  // Crossed legs.
      strokes.push_back({{0, 0}, {0.2, 0.4}, {0.9, 0.65}, {1, 1}});
      strokes.push_back({{1, 0}, {0.8, 0.4}, {0.1, 0.65}, {0, 1}});
      strokes.push_back({{0.25, 0}, {0.75, 0}});
      break;
    case 7:  // A hand.
      strokes.push_back({{0, 0}, {0.7, 0.1}, {0.7, 0.5}, {0, 0.55}});
      strokes.push_back({{0, 0.28}, {0.9, 0.35}, {1, 1}});
      break;
    default:  // Streams.
      for (const double x : {0.0, 0.42, 0.84}) strokes.push_back({{x, 0}, {x, 0.4}, {x + 0.16, 0.55}, {x + 0.16, 1}});
  }
  return strokes;
}

void add_radical(Area area, double gap, Random& random, std::vector<Curve>& strokes) {
  area = inset(area, gap / 2);
  const bool sideways = area.width > 1.6 * area.height && random.chance(0.4);
  const bool flipped = random.chance(0.35);
  const int bars = std::clamp(cvRound((sideways ? area.width : area.height) / gap * random.real(0.6, 1)) + 1, 2, 6);
  const double corner = gap * random.scale(0.3, 2.5);
  const double tremor = gap * random.real(0, 0.22);
  for (Curve stroke : radical(bars, random)) {
    for (Point& point : stroke) {
      if (flipped) point.y = 1 - point.y;
      point = sideways ? at(area, point.y, point.x) : at(area, point.x, point.y);
      point += random.offset(tremor);
    }
    strokes.push_back(rounded(stroke, corner));
  }
}

}  // namespace

std::vector<Curve> seal_script(int columns, int rows, Random& random) {
  std::vector<Curve> strokes;
  const double gap = 0.3 / std::max(columns, rows);
  for (int i = 0; i < columns * rows; ++i) {
    const Area character = cell({-1, -1, 2, 2}, i % columns, columns, i / columns, rows);
    const int halves = random.integer(1, 2);
    for (int half = 0; half < halves; ++half) {
      const int storeys = random.integer(halves == 1 || columns > rows ? 2 : 1, 2);
      for (int storey = 0; storey < storeys; ++storey) {
        add_radical(cell(character, half, halves, storey, storeys), gap, random, strokes);
      }
    }
  }
  return strokes;
}

Curve to_disc(const Curve& curve) {
  constexpr double kStep = 0.1;
  const auto bend = [](Point p) {
    return Point(p.x * std::sqrt(1 - p.y * p.y / 2), p.y * std::sqrt(1 - p.x * p.x / 2));
  };
  Curve bent{bend(curve[0])};
  for (std::size_t i = 1; i < curve.size(); ++i) {
    const Point along = curve[i] - curve[i - 1];
    const int steps = cvCeil(cv::norm(along) / kStep);
    for (int step = 1; step <= steps; ++step) bent.push_back(bend(curve[i - 1] + along * (1.0 * step / steps)));
  }
  return bent;
}

void draw_arms(const Canvas& ground, const Canvas& detail, Random& random) {
  const double line = random.real(0.025, 0.06);
  const double field = random.real(0.62, 0.76);
  ground.fill(petals(0.96, random.integer(18, 40), 0.05));
  ground.fill({{-0.5, 0.6}, {0.5, 0.6}, {0.62, 1}, {0.2, 0.94}, {0, 1}, {-0.2, 0.94}, {-0.62, 1}});
  detail.stroke(circle({}, field), line);
  for (int side : {-1, 1}) {
    for (int ear = 1; ear < 15; ++ear) {
      const double angle = side * ear * 0.17;
      detail.stroke({polar(field + 0.05, angle + side * 0.1), polar(0.9, angle)}, line * 1.5);
    }
    detail.stroke(rounded({{0, 0.7}, {side * 0.3, 0.9}, {side * 0.55, 0.62}}, 0.2), line);
  }
  if (random.chance(0.6)) {
    detail.fill(star({0, -0.36}, 0.19));
    for (const double angle : {-1.25, -0.45, 0.45, 1.25}) detail.fill(star(Point(0, -0.4) - polar(0.36, angle), 0.07));
    for (int i = 0; i < 3; ++i) detail.fill(rectangle(centred({0, 0.12 + 0.13 * i}, 0.5 + 0.27 * i, 0.09)));
  } else {
    detail.fill(star({0, -0.12}, random.real(0.3, 0.45)));
    detail.fill(rectangle(centred({0, 0.52}, 0.8, 0.1)));
  }
  detail.stroke(circle({0, 0.66}, 0.12), line * 1.5);
}

void draw_crest(const Canvas& ground, const Canvas& detail, Random& random) {
  const int count = random.pick({3, 3, 4, 5, 5, 6, 8, 16});
  const double breadth = std::min(0.8, random.real(2.2, 3.4) / count);
  const double curl = random.chance(0.4) ? random.real(0.4, 1.4) : 0;
  const bool outlined = random.chance(0.3);
  for (int i = 0; i < count; ++i) {
    const Curve leaf = trace(24, [&](double t) {
      const double along = std::sin(t * CV_PI);
      return polar(0.15 + 0.83 * along,
                   i * kTurn / count + curl * along + 0.9 * breadth * along * std::cos(t * CV_PI) * 2);
    });
    outlined ? ground.stroke(leaf, 0.06) : ground.fill(leaf);
  }
  ground.fill(circle({}, 0.2));
  detail.stroke(circle({}, 0.16), 0.04);
}

}  // namespace redseal::generator
