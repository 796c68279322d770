#pragma once

#include "generator/canvas.hpp"
#include "generator/random.hpp"

/// Drawings that both seals and clutter use.
namespace redseal::generator {

/// Invented characters with the even, winding strokes of seal script. They fill the square from -1 to 1.
std::vector<Curve> seal_script(int columns, int rows, Random& random);
/// Bends the square from -1 to 1 into the unit circle.
Curve to_disc(const Curve& curve);

/// A coat of arms in the unit circle: a wreath around stars and a gate.
void draw_arms(const Canvas& ground, const Canvas& detail, Random& random);
/// A crest in the unit circle: leaves, petals or commas repeated around the centre.
void draw_crest(const Canvas& ground, const Canvas& detail, Random& random);

}  // namespace redseal::generator
