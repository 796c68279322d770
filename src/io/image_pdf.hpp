#pragma once

#include <functional>

#include "io/files.hpp"
#include "io/raster/raster.hpp"

namespace redseal::io {

/// Writes a PDF with one JPEG to a page. It asks for each upright raster once, and holds one at a time.
void write_image_pdf(AtomicFile& file, int page_count, const std::function<Raster(int)>& raster_of);

}  // namespace redseal::io
