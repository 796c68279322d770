#pragma once

#include "generator/generator.hpp"
#include "generator/random.hpp"

namespace redseal::generator {

/// An office document with the furniture usual for its kind, and no seal.
Scene random_document(Random& random);
/// Adds up to `count` items, each on a free part of the page.
void scatter_clutter(Scene& scene, int count, Random& random);

}  // namespace redseal::generator
