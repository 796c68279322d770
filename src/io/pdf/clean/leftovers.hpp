#pragma once

#include "io/pdf/objects.hpp"

namespace redseal::io::pdf {

/// Destroys those of the `retired` objects that no page draws any more, and the file's own previews. Shared resource
/// lists, form defaults and the tags of a document would otherwise keep a seal in it.
void remove_leftovers(QPDF& file, const ObjectSet& retired);

}  // namespace redseal::io::pdf
