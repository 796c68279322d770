#pragma once

#include "io/raster/raster.hpp"
#include "redseal/options.hpp"

namespace redseal::io {

/// A JP2 file or a bare codestream, with its profile but without its DPI. libvips would miss YCC and CMYK.
Raster openjpeg_decode(ByteView file, bool bare, const ReadOptions& options);

}  // namespace redseal::io
