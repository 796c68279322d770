#pragma once

#include "generator/generator.hpp"
#include "generator/random.hpp"

/// The colours and the damage of real pages, chosen at random.
namespace redseal::generator::palette {

inline cv::Vec3b seal_ink(Random& random) {
  return random.colour({{60, 50, 216},
                        {45, 35, 235},
                        {25, 20, 245},
                        {85, 65, 225},
                        {110, 75, 235},
                        {130, 110, 245},
                        {40, 85, 230},
                        {65, 85, 240},
                        {55, 40, 165},
                        {80, 60, 185},
                        {125, 70, 200},
                        {75, 70, 230},
                        {90, 90, 240},
                        {60, 55, 200}});
}
inline cv::Vec3b printed_red(Random& random) {
  return random.colour(
      {{35, 30, 225}, {20, 15, 245}, {45, 35, 190}, {40, 30, 140}, {95, 70, 235}, {45, 95, 235}, {130, 90, 230}});
}
inline cv::Vec3b other_ink(Random& random) {
  return random.colour({{190, 80, 40}, {170, 60, 90}, {200, 110, 70}, {150, 50, 30}, {60, 55, 55}});
}
inline cv::Vec3b dark_pen(Random& random) { return random.colour({{35, 30, 30}, {150, 55, 35}, {90, 45, 35}}); }

inline cv::Vec3b paper(Random& random) {
  if (random.chance(0.75))
    return mix({255, 255, 255}, random.colour({{240, 243, 245}, {248, 243, 240}}), random.real(0, 1));
  return random.colour(
      {{215, 240, 250}, {190, 245, 250}, {230, 225, 250}, {245, 232, 220}, {220, 240, 220}, {185, 215, 235}});
}

inline Capture scanner(Random& random) {
  return {.slant = random.real(0, 0.012),
          .blur = random.chance(0.3) ? 0 : random.real(0.35, 0.8),
          .fringe = random.chance(0.3) ? random.real(0.1, 0.6) : 0,
          .noise = random.chance(0.4) ? 0 : random.real(0.5, 3),
          .jpeg_quality = random.chance(0.15) ? 0 : random.integer(45, 95)};
}

inline Capture camera(Random& random) {
  const cv::Vec3b lamp = random.colour(
      {{250, 250, 250}, {245, 248, 250}, {200, 232, 252}, {205, 218, 250}, {252, 222, 205}, {220, 245, 238}});
  const cv::Vec3d cast = mix(lamp, {252, 252, 252}, random.real(0, 0.8));
  const double exposure = random.chance(0.2) ? random.real(0.5, 0.7) : random.real(0.7, 1);
  return {.light = cast * (exposure / 255),
          .shadow = random.scale(0.06, 0.42),
          .slant = random.real(0.005, 0.045),
          .desk = random.chance(0.5) ? random.real(0.02, 0.1) : 0,
          .blur = random.real(0.4, 1.1),
          .fringe = random.chance(0.2) ? random.real(0.1, 0.5) : 0,
          .noise = random.real(1, 4.5),
          .jpeg_quality = random.integer(50, 94)};
}

}  // namespace redseal::generator::palette
