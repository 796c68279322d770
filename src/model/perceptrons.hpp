#pragma once

#include "ink/pixel_model.hpp"
#include "seal/find.hpp"

namespace redseal {

/// All that training learns.
struct Perceptrons {
  Finder finder;
  PixelModel pixel;
};

}  // namespace redseal
