#include "io/mask_image.hpp"

#include "io/document.hpp"
#include "io/raster/raster.hpp"

namespace redseal::io {

MaskImage read_mask_image(ByteView file, const ReadOptions& options) {
  const Raster raster = without_cmyk(upright(open_document(Bytes(file.begin(), file.end()), options)->raster(0)));
  if (raster.samples.channels() == 1) return {raster.samples, raster.indices};
  const int red = 0;
  const int green = raster.space == Space::grey ? red : 1;
  const int blue = raster.space == Space::grey ? red : 2;
  const int from_to[] = {blue, 0, green, 1, red, 2, channels(raster.space), 3};
  cv::Mat pixels(raster.samples.size(), CV_MAKETYPE(raster.samples.depth(), raster.alpha == Alpha::none ? 3 : 4));
  cv::mixChannels(&raster.samples, 1, &pixels, 1, from_to, pixels.channels());
  return {pixels, raster.indices};
}

}  // namespace redseal::io
