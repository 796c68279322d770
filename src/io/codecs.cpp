#include "io/codecs.hpp"

#include <stdexcept>

namespace redseal::io {
namespace {

constexpr int kJpegQuality = 95;

}  // namespace

Raster decode(Format format, ByteView file, const ReadOptions& options) {
  switch (format) {
    case Format::jpeg:
      return decode_jpeg(file, options);
    case Format::png:
      return decode_png(file, options);
    case Format::webp:
      return decode_webp(file, options);
    case Format::bmp:
      return decode_bmp(file, options);
    case Format::jpeg2000:
      return decode_jpeg2000(file, options);
    case Format::heic:
      return decode_heic(file, options);
    default:
      throw std::logic_error("not a format of one image");
  }
}

Bytes encode(Format format, Raster raster, Loss loss) {
  switch (format) {
    case Format::jpeg:
      return encode_jpeg(std::move(raster), kJpegQuality);
    case Format::png:
      return encode_png(std::move(raster));
    case Format::webp:
      return encode_webp(std::move(raster), loss);
    case Format::bmp:
      return encode_bmp(std::move(raster));
    case Format::jpeg2000:
      return encode_jpeg2000(std::move(raster));
    case Format::heic:
      return encode_heic(std::move(raster));
    default:
      throw std::logic_error("not a format of one image");
  }
}

}  // namespace redseal::io
