#pragma once

#include "io/pdf/clean/imprint.hpp"
#include "io/pdf/rewrite.hpp"

namespace redseal::io::pdf {

/// Takes the seals out of each image that `edits` leaves and that holds some of their ink, and notes in the imprints
/// what that explains.
void retouch_images(const Drawing& drawing, const Layout& layout, std::span<Imprint> imprints, Edits& edits);

}  // namespace redseal::io::pdf
