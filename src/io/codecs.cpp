#include "io/codecs.hpp"

#include <fmt/core.h>

#include "redseal/error.hpp"

namespace redseal::io {
namespace {

constexpr int kJpegQuality = 95;

}  // namespace

Raster decode(Format format, ByteView file, const ReadOptions& options) {
  if (format == Format::jpeg) return decode_jpeg(file, options);
  if (format == Format::png) return decode_png(file, options);
  throw Error(fmt::format("{} files are not supported", name(format)));
}

Bytes encode(Format format, Raster raster) {
  if (format == Format::jpeg) return encode_jpeg(std::move(raster), kJpegQuality);
  if (format == Format::png) return encode_png(std::move(raster));
  throw Error(fmt::format("an image cannot be written as {}", name(format)));
}

}  // namespace redseal::io
