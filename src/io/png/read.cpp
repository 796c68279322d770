#include <png.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "io/codecs.hpp"
#include "io/damage.hpp"
#include "io/document.hpp"
#include "io/png/inflated_stream.hpp"
#include "io/raster/pooled_mat.hpp"

// libpng's error handler must not return. It throws, which is safe because libpng frees all when it is destroyed.

namespace redseal::io {
namespace {

constexpr std::size_t kReadBytes = 1 << 16;

class PngDecoder {
 public:
  explicit PngDecoder(ByteView file) : chunks_(split_png(file)), stream_(chunks_) {
    const auto on_error = [](png_structp png, const char* cause) { owner(png).fail(cause); };
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, const char*) {});
    info_ = png_create_info_struct(png_);
  }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Raster decode(const ReadOptions& options) {
    read_header();
    check_page_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_), options);
    Raster raster = png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE ? read_indexed() : read_direct();
    raster.tags = read_tags();
    return raster;
  }

 private:
  static PngDecoder& owner(png_structp png) { return *static_cast<PngDecoder*>(png_get_error_ptr(png)); }

  [[noreturn]] void fail(const char* cause) const {
    if (stream_.damaged()) fail_damaged(Format::png, "it cannot be decompressed");
    if (chunks_.complete) fail_damaged(Format::png, cause);
    fail_truncated(share_read_);
  }

  void read_header() {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, nullptr, [](png_structp png, png_bytep into, std::size_t length) {
      if (!owner(png).stream_.read({into, length})) png_error(png, "pixels are missing");
    });
    png_set_compression_buffer_size(png_, kReadBytes);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // The file's own checksums are checked before the data gets here.
    png_set_crc_action(png_, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
    png_set_option(png_, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
    png_read_info(png_, info_);
  }

  Tags read_tags() const {
    Tags tags = chunks_.exif.empty() ? Tags{} : read_exif(chunks_.exif);
    png_uint_32 across = 0;
    png_uint_32 down = 0;
    int unit = 0;
    png_get_pHYs(png_, info_, &across, &down, &unit);
    if (unit == PNG_RESOLUTION_METER) tags.dpi = to_dpi(across, down, kInchesPerMetre);
    char* name = nullptr;
    int compression = 0;
    png_bytep profile = nullptr;
    png_uint_32 length = 0;
    png_get_iCCP(png_, info_, &name, &compression, &profile, &length);
    tags.icc.assign(profile, profile + length);
    return tags;
  }

  cv::Mat read_rows() {
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    const cv::Size size(static_cast<int>(png_get_image_width(png_, info_)),
                        static_cast<int>(png_get_image_height(png_, info_)));
    const int depth = png_get_bit_depth(png_, info_) == 16 ? CV_16U : CV_8U;
    cv::Mat rows = pooled_mat(size, CV_MAKETYPE(depth, png_get_channels(png_, info_)));
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < rows.rows; ++y) {
        // Each pass of an interlaced image holds as many pixels as all before it.
        share_read_ = std::ldexp(std::min(pass, 1) + static_cast<double>(y) / rows.rows, std::max(pass, 1) - passes);
        png_read_row(png_, rows.ptr(y), nullptr);
      }
    }
    return rows;
  }

  Raster read_indexed() {
    png_colorp colours = nullptr;
    int colour_count = 0;
    png_get_PLTE(png_, info_, &colours, &colour_count);
    png_bytep alphas = nullptr;
    int alpha_count = 0;
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);
    cv::Mat palette(1, PNG_MAX_PALETTE_LENGTH, CV_8UC4, cv::Scalar(0, 0, 0, 255));
    for (int i = 0; i < colour_count; ++i) {
      palette.at<cv::Vec4b>(i) =
          cv::Vec4b(colours[i].red, colours[i].green, colours[i].blue, i < alpha_count ? alphas[i] : 255);
    }
    if (alpha_count == 0) cv::cvtColor(palette, palette, cv::COLOR_RGBA2RGB);
    png_set_packing(png_);
    return raster_from_palette(read_rows(), palette);
  }

  Raster read_direct() {
    png_set_expand(png_);
    if (std::endian::native == std::endian::little) png_set_swap(png_);
    Raster raster;
    raster.samples = read_rows();
    const int type = png_get_color_type(png_, info_);
    raster.space = (type & PNG_COLOR_MASK_COLOR) != 0 ? Space::rgb : Space::grey;
    raster.alpha = (type & PNG_COLOR_MASK_ALPHA) != 0 ? Alpha::straight : Alpha::none;
    return raster;
  }

  PngChunks chunks_;
  InflatedStream stream_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
  double share_read_ = 0;
};

}  // namespace

Raster decode_png(ByteView file, const ReadOptions& options) { return PngDecoder(file).decode(options); }

}  // namespace redseal::io
