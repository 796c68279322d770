#pragma once

#include "io/files.hpp"
#include "io/format.hpp"
#include "io/raster/raster.hpp"
#include "redseal/options.hpp"

namespace redseal::io {

// Decoders give the whole image or throw. Encoders take an upright raster, and keep its DPI and its profile.

Raster decode_jpeg(ByteView file, const ReadOptions& options);
/// From the header alone. Throws if the page is too large.
Orientation jpeg_orientation(ByteView file, const ReadOptions& options);
Bytes encode_jpeg(Raster raster, int quality);

Raster decode_png(ByteView file, const ReadOptions& options);
Bytes encode_png(Raster raster);

/// These two take the formats of one image to a file.
Raster decode(Format format, ByteView file, const ReadOptions& options);
Bytes encode(Format format, Raster raster);

}  // namespace redseal::io
