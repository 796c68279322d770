#pragma once

#include "io/jpeg.hpp"
#include "io/pdf/layout.hpp"
#include "io/raster/raster.hpp"

namespace redseal::io::pdf {

/// A plain scan as its image stores it, and any other page as a viewer shows it. Throws if an image is damaged.
std::unique_ptr<Page> read_page(const Drawing& drawing, const ReadOptions& options);

/// Set if the image is a JPEG that reads the same outside the PDF, given these.
std::optional<JpegOverrides> as_plain_jpeg(const Object& image, Orientation orientation);

/// An opaque image's own pixels. Only plain samples keep their colour space; the rest become sRGB or its grey.
Raster read_raster(const Object& image, Orientation orientation);
/// Whether read_raster() keeps the image's colour space.
bool has_plain_samples(const Object& image);

}  // namespace redseal::io::pdf
