#pragma once

#include "io/document.hpp"
#include "io/pdf/source.hpp"

namespace redseal::io::pdf {

/// Writes a PDF from a PDF. The source must outlive it.
std::unique_ptr<Cleaner> pdf_cleaner(const Source& source, const ReadOptions& options);

}  // namespace redseal::io::pdf
