#pragma once

#include "io/codecs.hpp"

namespace redseal::io {

/// WebP or BMP. The tags are those of the profile and the EXIF block.
Raster vips_decode(Format format, ByteView file, const ReadOptions& options);
/// WebP or JPEG 2000, from straight alpha or none.
Bytes vips_encode(Format format, const Raster& raster, Loss loss);

}  // namespace redseal::io
