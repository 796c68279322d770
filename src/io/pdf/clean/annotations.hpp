#pragma once

#include "io/pdf/objects.hpp"

namespace redseal::io::pdf {

/// Takes the annotation off its page, with its pop-up note.
void remove_annotation(const Object& page, const Object& annotation);

/// Takes out the digital signatures, which any change voids, and returns how many there were. What their widgets show
/// stays on the page as stamps. `erased` annotations leave the file's form too.
int remove_signatures(QPDF& file, const ObjectSet& erased);

}  // namespace redseal::io::pdf
