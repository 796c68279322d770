#include "io/boxes.hpp"
#include "io/vips/vips.hpp"

namespace redseal::io {

Raster decode_heic(ByteView file, const ReadOptions& options) {
  split_boxes(file);  // libheif would make up what a cut file lacks.
  Raster raster = vips_decode(Format::heic, file, options);
  // libheif has turned the image. The EXIF tag only repeats how.
  raster.tags.orientation = Orientation::upright;
  return raster;
}

// libvips writes no profile into a HEIC.
Bytes encode_heic(Raster raster) {
  return vips_encode(Format::heic, eight_bit(straight_alpha(without_profile(std::move(raster)))), Loss::invisible);
}

}  // namespace redseal::io
