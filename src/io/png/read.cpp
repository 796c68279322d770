#include <spng.h>

#include <opencv2/imgproc.hpp>

#include "io/codecs.hpp"
#include "io/damage.hpp"
#include "io/document.hpp"
#include "io/png/inflated_stream.hpp"
#include "io/raster/pooled_mat.hpp"

namespace redseal::io {
namespace {

constexpr std::size_t kLargestProfile = 32 << 20;

class PngDecoder {
 public:
  explicit PngDecoder(ByteView file) : chunks_(split_png(file)), stream_(chunks_) {
    if (!png_) throw std::bad_alloc();
    spng_set_crc_action(png_.get(), SPNG_CRC_USE, SPNG_CRC_USE);
    spng_set_chunk_limits(png_.get(), kLargestProfile, 2 * kLargestProfile);
    const auto read = [](spng_ctx*, void* stream, void* into, std::size_t length) -> int {
      return static_cast<InflatedStream*>(stream)->read({static_cast<uchar*>(into), length}) ? SPNG_OK : SPNG_IO_EOF;
    };
    check(spng_set_png_stream(png_.get(), read, &stream_));
    check(spng_get_ihdr(png_.get(), &header_));
  }

  Raster decode(const ReadOptions& options) {
    check_page_size(header_.width, header_.height, options);
    Tags tags = read_tags();
    Raster raster = header_.color_type == SPNG_COLOR_TYPE_INDEXED ? read_indexed() : read_direct();
    raster.tags = std::move(tags);
    return raster;
  }

 private:
  void check(int status) const {
    if (status == SPNG_OK) return;
    if (stream_.damaged()) fail_damaged(Format::png, "it cannot be decompressed");
    if (chunks_.complete) fail_damaged(Format::png, spng_strerror(status));
    // In an interlaced image, the last pass holds half of the pixels.
    const double rows = static_cast<double>(row_.row_num) / std::max(header_.height, 1U);
    fail_truncated(header_.interlace_method == 0 ? rows : std::ldexp(1 + rows, row_.pass - 7));
  }

  Tags read_tags() {
    Tags tags = chunks_.exif.empty() ? Tags{} : read_exif(chunks_.exif);
    if (spng_phys density{}; spng_get_phys(png_.get(), &density) == SPNG_OK && density.unit_specifier == 1) {
      tags.dpi = to_dpi(density.ppu_x, density.ppu_y, kInchesPerMetre);
    }
    if (spng_iccp profile{}; spng_get_iccp(png_.get(), &profile) == SPNG_OK) {
      tags.icc.assign(profile.profile, profile.profile + profile.profile_len);
    }
    return tags;
  }

  cv::Mat read_rows(int columns, int type, spng_format format, int flags) {
    check(spng_decode_image(png_.get(), nullptr, 0, format, flags | SPNG_DECODE_PROGRESSIVE));
    cv::Mat rows = pooled_mat({columns, static_cast<int>(header_.height)}, type);
    // libspng merges the passes of packed pixels into what is there.
    if (header_.interlace_method != 0) rows.setTo(0);
    while (true) {
      int status = spng_get_row_info(png_.get(), &row_);
      if (status == SPNG_OK) status = spng_decode_row(png_.get(), rows.ptr(static_cast<int>(row_.row_num)), rows.step);
      if (status == SPNG_EOI) return rows;
      check(status);
    }
  }

  cv::Mat read_samples(int channels) {
    const int bits = header_.bit_depth;
    if (bits >= 8) return read_rows(width(), CV_MAKETYPE(depth(), channels), SPNG_FMT_PNG, 0);
    return unpack_bits(read_rows(cv::divUp(width(), 8U / bits), CV_8U, SPNG_FMT_PNG, 0), width(), bits);
  }

  Raster read_indexed() {
    spng_plte colours{};
    check(spng_get_plte(png_.get(), &colours));
    spng_trns clear{};
    spng_get_trns(png_.get(), &clear);
    cv::Mat palette(1, 256, CV_8UC4);
    for (unsigned i = 0; i < 256; ++i) {
      const spng_plte_entry& entry = colours.entries[i];
      const uchar alpha = i < clear.n_type3_entries ? clear.type3_alpha[i] : 255;
      palette.ptr<cv::Vec4b>()[i] = {entry.red, entry.green, entry.blue, alpha};
    }
    if (clear.n_type3_entries == 0) cv::cvtColor(palette, palette, cv::COLOR_RGBA2RGB);
    return raster_from_palette(read_samples(1), palette);
  }

  Raster read_direct() {
    Raster raster;
    if (spng_trns clear{}; spng_get_trns(png_.get(), &clear) == SPNG_OK) {
      raster.alpha = Alpha::straight;
      const spng_format format = depth() == CV_8U ? SPNG_FMT_RGBA8 : SPNG_FMT_RGBA16;
      raster.samples = read_rows(width(), CV_MAKETYPE(depth(), 4), format, SPNG_DECODE_TRNS);
      return raster;
    }
    const bool has_alpha = (header_.color_type & SPNG_COLOR_TYPE_GRAYSCALE_ALPHA) != 0;
    raster.space = (header_.color_type & SPNG_COLOR_TYPE_TRUECOLOR) != 0 ? Space::rgb : Space::grey;
    raster.alpha = has_alpha ? Alpha::straight : Alpha::none;
    raster.samples = read_samples(channels(raster.space) + (has_alpha ? 1 : 0));
    if (header_.bit_depth < 8) raster.samples *= 255.0 / ((1 << header_.bit_depth) - 1);
    return raster;
  }

  int width() const { return static_cast<int>(header_.width); }
  int depth() const { return header_.bit_depth == 16 ? CV_16U : CV_8U; }

  PngChunks chunks_;
  InflatedStream stream_;
  std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png_{spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free};
  spng_ihdr header_{};
  spng_row_info row_{};
};

}  // namespace

Raster decode_png(ByteView file, const ReadOptions& options) { return PngDecoder(file).decode(options); }

}  // namespace redseal::io
