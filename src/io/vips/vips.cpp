#include "io/vips/vips.hpp"

#include <vips/vips.h>

#include <memory>

#include "image/units.hpp"
#include "io/damage.hpp"
#include "io/document.hpp"
#include "io/raster/pooled_mat.hpp"
#include "io/shared_library.hpp"

#define LIBVIPS(function) REDSEAL_LOADED(libvips, function)

namespace redseal::io {
namespace {

constexpr int kLossyQuality = 95;
constexpr int kWebpEffort = 2;

const SharedLibrary& libvips() {
  static const SharedLibrary library("libvips.so.42");
  return library;
}

std::string take_error() {
  const std::unique_ptr<char, decltype(&g_free)> text(LIBVIPS(vips_error_buffer_copy)(), LIBVIPS(g_free));
  const std::string_view lines(text.get());
  return std::string(lines.substr(0, lines.find('\n')));
}

void start_vips() {
  static const bool started = [] {
    const auto ignore = [](const char*, GLogLevelFlags, const char*, void*) {};
    LIBVIPS(g_log_set_handler)("VIPS", G_LOG_LEVEL_WARNING, ignore, nullptr);
    if (LIBVIPS(vips_init)("redseal") != 0) return false;
    // The cache would keep pages alive, and callers already work on several pages at once.
    LIBVIPS(vips_cache_set_max)(0);
    LIBVIPS(vips_concurrency_set)(1);
    return true;
  }();
  if (!started) throw Error("libvips does not start: " + take_error());
  LIBVIPS(vips_error_clear)();
}

using Image = std::unique_ptr<VipsImage, decltype(&g_object_unref)>;

Image owned(VipsImage* image) { return {image, LIBVIPS(g_object_unref)}; }

/// Shares the memory of the continuous `samples`.
Image wrap(const cv::Mat& samples) {
  return owned(LIBVIPS(vips_image_new_from_memory)(samples.data, samples.total() * samples.elemSize(), samples.cols,
                                                   samples.rows, samples.channels(),
                                                   samples.depth() == CV_8U ? VIPS_FORMAT_UCHAR : VIPS_FORMAT_USHORT));
}

/// Naming the loader keeps a damaged file from being tried as every other format.
Image load_bmp(ByteView file) {
  VipsImage* image = nullptr;
  if (LIBVIPS(vips_magickload_buffer)(const_cast<std::uint8_t*>(file.data()), file.size(), &image, "access",
                                      VIPS_ACCESS_SEQUENTIAL, "memory", TRUE, "fail_on", VIPS_FAIL_ON_WARNING,
                                      nullptr) != 0) {
    fail_damaged(Format::bmp, take_error());
  }
  return owned(image);
}

ByteView blob(const Image& image, const char* name) {
  const void* data = nullptr;
  std::size_t length = 0;
  if (LIBVIPS(vips_image_get_typeof)(image.get(), name) != 0) {
    LIBVIPS(vips_image_get_blob)(image.get(), name, &data, &length);
  }
  return {static_cast<const std::uint8_t*>(data), length};
}

VipsInterpretation interpretation(const Raster& raster) {
  const bool deep = raster.samples.depth() == CV_16U;
  if (raster.space == Space::cmyk) return VIPS_INTERPRETATION_CMYK;
  if (raster.space == Space::grey) return deep ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_B_W;
  return deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB;
}

int save(Format format, const Image& image, const Tags& tags, Loss loss, void** data, std::size_t* length) {
  // Unless told to strip everything, libvips adds an EXIF block for the resolution.
  const gboolean strip = !tags.dpi && tags.icc.empty();
  const gboolean lossless = loss == Loss::none;
  if (format == Format::webp) {
    return LIBVIPS(vips_webpsave_buffer)(image.get(), data, length, "lossless", lossless, "Q",
                                         lossless != 0 ? 1 : kLossyQuality, "effort", kWebpEffort, "strip", strip,
                                         nullptr);
  }
  return LIBVIPS(vips_jp2ksave_buffer)(image.get(), data, length, "lossless", lossless, nullptr);
}

}  // namespace

Raster vips_decode_bmp(ByteView file, const ReadOptions& options) {
  start_vips();
  const Image image = load_bmp(file);
  check_page_size(image->Xsize, image->Ysize, options);
  Raster raster;
  raster.space = image->Type == VIPS_INTERPRETATION_CMYK ? Space::cmyk : image->Bands < 3 ? Space::grey : Space::rgb;
  const int extra = image->Bands - channels(raster.space);
  if ((image->BandFmt != VIPS_FORMAT_UCHAR && image->BandFmt != VIPS_FORMAT_USHORT) || extra < 0 || extra > 1) {
    throw Error("only grey, RGB and CMYK BMP files of up to 16 bits are supported");
  }
  raster.alpha = extra == 0 ? Alpha::none : Alpha::straight;
  raster.samples = pooled_mat({image->Xsize, image->Ysize},
                              CV_MAKETYPE(image->BandFmt == VIPS_FORMAT_UCHAR ? CV_8U : CV_16U, image->Bands));
  if (LIBVIPS(vips_image_write)(image.get(), wrap(raster.samples).get()) != 0) fail_damaged(Format::bmp, take_error());
  const ByteView icc = blob(image, VIPS_META_ICC_NAME);
  raster.tags.icc.assign(icc.begin(), icc.end());
  return raster;
}

Bytes vips_encode(Format format, const Raster& raster, Loss loss) {
  start_vips();
  const cv::Mat samples = raster.samples.isContinuous() ? raster.samples : raster.samples.clone();
  const Image image = wrap(samples);
  if (!image) throw Error(take_error());
  const Tags& tags = raster.tags;
  image->Type = interpretation(raster);
  image->Xres = tags.dpi ? tags.dpi->width / kMmPerInch : 0;
  image->Yres = tags.dpi ? tags.dpi->height / kMmPerInch : 0;
  if (!tags.icc.empty()) {
    LIBVIPS(vips_image_set_blob_copy)(image.get(), VIPS_META_ICC_NAME, tags.icc.data(), tags.icc.size());
  }
  void* data = nullptr;
  std::size_t length = 0;
  if (save(format, image, tags, loss, &data, &length) != 0) {
    throw Error(fmt::format("cannot write the page as {}: {}", name(format), take_error()));
  }
  const std::unique_ptr<std::uint8_t, decltype(&g_free)> file(static_cast<std::uint8_t*>(data), LIBVIPS(g_free));
  return {file.get(), file.get() + length};
}

}  // namespace redseal::io
