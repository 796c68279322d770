#pragma once

#include "generator/canvas.hpp"
#include "generator/generator.hpp"
#include "generator/random.hpp"

namespace redseal::generator {

struct Face {
  Shape shape;
  Curve outline;
};

/// Draws the face of a seal in black on white, upright, with its longer side running from -1 to 1.
using Engraving = Face(const Canvas& ink, Random& random);

namespace ringed {
Engraving company, double_ring, invoice, dater, souvenir;
}
namespace carved {
Engraving hanko, square, tablet, intaglio, flower, gourd;
}
namespace framed {
Engraving office, arched, polygon;
}

inline Face draw_design(const Canvas& canvas, Design design, std::uint64_t seed) {
  // In the order of `Design`.
  constexpr Engraving* kEngravings[] = {ringed::company, ringed::double_ring, carved::hanko,    ringed::invoice,
                                        carved::square,  carved::tablet,      carved::intaglio, framed::office,
                                        carved::flower,  carved::gourd,       ringed::dater,    ringed::souvenir,
                                        framed::arched,  framed::polygon};
  static_assert(std::size(kEngravings) == static_cast<int>(Design::polygon) + 1);
  Random random(seed);
  return kEngravings[static_cast<int>(design)](canvas, random);
}

/// Draws the rim of a round or oval seal just inside `whole`.
inline Face oval_rim(const Canvas& ink, Area whole, double width) {
  ink.stroke(ellipse(inset(whole, width / 2)), width);
  return {whole.width == whole.height ? Shape::round : Shape::oval, ellipse(whole)};
}

}  // namespace redseal::generator
