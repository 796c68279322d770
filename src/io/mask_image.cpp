#include "io/mask_image.hpp"

#include "io/document.hpp"
#include "io/raster/raster.hpp"

namespace redseal::io {

MaskImage read_mask_image(ByteView file, const ReadOptions& options) {
  const Raster raster = without_cmyk(upright(open_document(Bytes(file.begin(), file.end()), options)->raster(0)));
  return {mat_from_raster(raster), raster.indices};
}

}  // namespace redseal::io
