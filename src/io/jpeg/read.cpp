#include "io/codecs.hpp"
#include "io/document.hpp"
#include "io/jpeg/codec.hpp"
#include "io/jpeg/planar_page.hpp"
#include "io/raster/pooled_mat.hpp"

namespace redseal::io {
namespace {

Raster read_raster(JpegDecoder& jpeg) {
  jpeg_start_decompress(&jpeg);
  Raster raster{pooled_mat(jpeg.size(), CV_8UC(jpeg.output_components)), jpeg.space(), Alpha::none, jpeg.tags(), {}};
  for (int y = 0; y < raster.samples.rows; ++y) {
    JSAMPROW row = raster.samples.ptr(y);
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  jpeg.finish();
  if (jpeg.inverted()) cv::bitwise_not(raster.samples, raster.samples);
  return raster;
}

}  // namespace

std::unique_ptr<Page> open_jpeg(ByteView jpeg, const ReadOptions& options, const JpegOverrides& overrides) {
  JpegDecoder decoder(jpeg, overrides);
  check_page_size(decoder.image_width, decoder.image_height, options);
  if (!has_planes(decoder)) return raster_page(read_raster(decoder), overrides.dpi);
  return std::make_unique<PlanarPage>(decoder, overrides.dpi);
}

Raster decode_jpeg(ByteView file, const ReadOptions& options) {
  JpegDecoder decoder(file, {});
  check_page_size(decoder.image_width, decoder.image_height, options);
  return read_raster(decoder);
}

}  // namespace redseal::io
