#pragma once

#include "io/files.hpp"
#include "io/format.hpp"
#include "io/raster/raster.hpp"
#include "redseal/options.hpp"

// The formats of one image to a file. Decoders take a file that sniff() has recognised, and give the whole image or
// throw. Encoders take an upright raster, and keep its DPI and its colours.

namespace redseal::io {

enum class Loss { none, invisible };

Raster decode(Format format, ByteView file, const ReadOptions& options);
/// `loss` matters only to WebP, which has both kinds of coding.
Bytes encode(Format format, Raster raster, Loss loss = Loss::none);

Raster decode_jpeg(ByteView file, const ReadOptions& options);
/// Like patch_jpeg(), and turned upright, as it has no tag to turn it. Empty if its blocks cannot be turned.
std::optional<Bytes> patch_jpeg_upright(ByteView file, std::span<const Patch> patches, const ReadOptions& options);
Bytes encode_jpeg(Raster raster, int quality);

Raster decode_png(ByteView file, const ReadOptions& options);
Bytes encode_png(Raster raster);

Raster decode_webp(ByteView file, const ReadOptions& options);
Loss webp_loss(ByteView file);
Bytes encode_webp(Raster raster, Loss loss);

Raster decode_bmp(ByteView file, const ReadOptions& options);
Bytes encode_bmp(Raster raster);

Raster decode_jpeg2000(ByteView file, const ReadOptions& options);
Bytes encode_jpeg2000(Raster raster);

Raster decode_heic(ByteView file, const ReadOptions& options);
Bytes encode_heic(Raster raster);

}  // namespace redseal::io
