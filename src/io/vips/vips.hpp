#pragma once

#include "io/codecs.hpp"

namespace redseal::io {

/// Of the tags, only the profile is set.
Raster vips_decode_bmp(ByteView file, const ReadOptions& options);
/// WebP or JPEG 2000, from straight alpha or none.
Bytes vips_encode(Format format, const Raster& raster, Loss loss);

}  // namespace redseal::io
