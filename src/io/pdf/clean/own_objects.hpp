#pragma once

#include "io/pdf/clean/imprint.hpp"
#include "io/pdf/rewrite.hpp"

namespace redseal::io::pdf {

/// Removes the annotations, forms, images, paths and text that draw this seal and nothing else, and notes in the
/// imprint what they explain.
void remove_own_objects(const Drawing& drawing, const Layout& layout, Imprint& imprint, Edits& edits);

}  // namespace redseal::io::pdf
