#include <array>
#include <cstring>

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
  const int count = static_cast<int>(jpeg.total_iMCU_rows);
  // Its stores, 8 bytes to each of 8 rows, stall on memory that is not in the cache. Copying a strip costs far less.
  std::array<cv::Mat, 3> strips;
  std::array<std::array<JSAMPROW, kMostSubsampling * DCTSIZE>, 3> rows{};
  std::array<JSAMPARRAY, 3> targets{rows[0].data(), rows[1].data(), rows[2].data()};
  for (int c = 0; c < 3; ++c) {
    const jpeg_component_info& component = jpeg.comp_info[c];
    strips[c].create(cv::Size(static_cast<int>(component.width_in_blocks), component.v_samp_factor) * DCTSIZE, CV_8U);
    for (int y = 0; y < strips[c].rows; ++y) rows[c][y] = strips[c].ptr(y);
  }
  const cv::Mat chroma = pooled_mat({strips[1].cols, 2 * count * strips[1].rows}, CV_8U);
  std::array<cv::Mat, 3> planes{pooled_mat({strips[0].cols, count * strips[0].rows}, CV_8U),
                                chroma.rowRange(0, chroma.rows / 2), chroma.rowRange(chroma.rows / 2, chroma.rows)};

  for (int index = 0; index < count; ++index) {
    jpeg_read_raw_data(&jpeg, targets.data(), subsampling.height * DCTSIZE);
    for (int c = 0; c < 3; ++c) std::memcpy(planes[c].ptr(index * strips[c].rows), strips[c].data, strips[c].total());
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
