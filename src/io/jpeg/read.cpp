#include <array>

#include "io/codecs.hpp"
#include "io/document.hpp"
#include "io/jpeg/codec.hpp"
#include "io/jpeg/planar_page.hpp"
#include "io/raster/pooled_mat.hpp"

namespace redseal::io {
namespace {

constexpr int kMostSubsampling = 2;

/// Whether this is YCbCr in one of the usual subsamplings.
bool is_ordinary(const JpegDecoder& jpeg) {
  if (jpeg.jpeg_color_space != JCS_YCbCr) return false;
  const auto samples = [&](int c) { return jpeg.comp_info[c].h_samp_factor * jpeg.comp_info[c].v_samp_factor; };
  return std::max(jpeg.max_h_samp_factor, jpeg.max_v_samp_factor) <= kMostSubsampling && samples(1) == 1 &&
         samples(2) == 1;
}

Planes read_planes(JpegDecoder& jpeg) {
  jpeg.raw_data_out = TRUE;
  jpeg_start_decompress(&jpeg);
  // libjpeg writes whole blocks.
  const cv::Size subsampling(jpeg.max_h_samp_factor, jpeg.max_v_samp_factor);
  const int strips = static_cast<int>(jpeg.total_iMCU_rows);
  std::array<cv::Mat, 3> planes;
  std::array<std::array<JSAMPROW, kMostSubsampling * DCTSIZE>, 3> rows{};
  std::array<JSAMPARRAY, 3> strip{rows[0].data(), rows[1].data(), rows[2].data()};
  const auto padded = [&](int c) {
    const jpeg_component_info& component = jpeg.comp_info[c];
    return cv::Size(static_cast<int>(component.width_in_blocks), strips * component.v_samp_factor) * DCTSIZE;
  };
  planes[0] = pooled_mat(padded(0), CV_8U);
  const cv::Mat chroma = pooled_mat({padded(1).width, 2 * padded(1).height}, CV_8U);
  planes[1] = chroma.rowRange(0, chroma.rows / 2);
  planes[2] = chroma.rowRange(chroma.rows / 2, chroma.rows);

  for (int index = 0; index < strips; ++index) {
    for (int c = 0; c < 3; ++c) {
      const int height = planes[c].rows / strips;
      for (int y = 0; y < height; ++y) rows[c][y] = planes[c].ptr(index * height + y);
    }
    jpeg_read_raw_data(&jpeg, strip.data(), subsampling.height * DCTSIZE);
  }
  jpeg.finish();
  const auto visible = [&](int c) {
    const jpeg_component_info& component = jpeg.comp_info[c];
    return planes[c](
        {0, 0, static_cast<int>(component.downsampled_width), static_cast<int>(component.downsampled_height)});
  };
  return {visible(0), visible(1), visible(2), subsampling};
}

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
  if (!is_ordinary(decoder)) return raster_page(read_raster(decoder), overrides.dpi);
  return std::make_unique<PlanarPage>(read_planes(decoder), decoder.tags(), overrides.dpi);
}

Raster decode_jpeg(ByteView file, const ReadOptions& options) {
  JpegDecoder decoder(file, {});
  check_page_size(decoder.image_width, decoder.image_height, options);
  return read_raster(decoder);
}

}  // namespace redseal::io
