#pragma once

#include "generator/canvas.hpp"
#include "generator/generator.hpp"

namespace redseal::generator {

struct Face {
  Shape shape;
  Curve outline;
};

/// Draws the face of a seal in black on white, upright, with its longer side running from -1 to 1.
Face draw_design(const Canvas& canvas, Design design, std::uint64_t seed);

}  // namespace redseal::generator
