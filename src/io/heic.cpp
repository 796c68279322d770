#include <libheif/heif.h>

#include <algorithm>

#include "io/boxes.hpp"
#include "io/byte_order.hpp"
#include "io/codecs.hpp"
#include "io/damage.hpp"
#include "io/document.hpp"
#include "io/shared_library.hpp"

#define LIBHEIF(function) REDSEAL_LOADED(libheif, function)

// libvips would drop the profile, and run the encoder ten times as long.

namespace redseal::io {
namespace {

constexpr int kQuality = 75;          ///< Above this, x265 spends its bits on nothing visible.
constexpr std::size_t kExifHead = 4;  ///< How much to skip after these bytes.

const SharedLibrary& libheif() {
  static const SharedLibrary library("libheif.so.1");
  return library;
}

void check_read(const heif_error& error) {
  if (error.code != heif_error_Ok) fail_damaged(Format::heic, error.message);
}

void check_write(const heif_error& error) {
  if (error.code != heif_error_Ok) throw Error(fmt::format("cannot write the page as HEIC: {}", error.message));
}

auto new_context() { return holding(LIBHEIF(heif_context_alloc)(), LIBHEIF(heif_context_free)); }

heif_chroma interleaved(Alpha alpha) {
  return alpha == Alpha::none ? heif_chroma_interleaved_RGB : heif_chroma_interleaved_RGBA;
}

/// Shares the image's memory.
cv::Mat samples_of(heif_image* image, Alpha alpha) {
  int step = 0;
  std::uint8_t* data = LIBHEIF(heif_image_get_plane)(image, heif_channel_interleaved, &step);
  return {LIBHEIF(heif_image_get_height)(image, heif_channel_interleaved),
          LIBHEIF(heif_image_get_width)(image, heif_channel_interleaved), alpha == Alpha::none ? CV_8UC3 : CV_8UC4,
          data, static_cast<std::size_t>(step)};
}

/// libheif turns the image itself. The EXIF orientation only repeats how.
Tags read_tags(const heif_image_handle* handle) {
  Tags tags;
  if (heif_item_id id = 0; LIBHEIF(heif_image_handle_get_list_of_metadata_block_IDs)(handle, "Exif", &id, 1) == 1) {
    Bytes exif(std::max(LIBHEIF(heif_image_handle_get_metadata_size)(handle, id), kExifHead));
    check_read(LIBHEIF(heif_image_handle_get_metadata)(handle, id, exif.data()));
    const std::size_t start = kExifHead + big_endian(ByteView(exif).first(kExifHead));
    tags.dpi = read_exif(ByteView(exif).subspan(std::min(start, exif.size()))).dpi;
  }
  tags.icc.resize(LIBHEIF(heif_image_handle_get_raw_color_profile_size)(handle));
  if (!tags.icc.empty()) check_read(LIBHEIF(heif_image_handle_get_raw_color_profile)(handle, tags.icc.data()));
  return tags;
}

auto to_image(const Raster& raster) {
  const cv::Mat& samples = raster.samples;
  heif_image* created = nullptr;
  check_write(
      LIBHEIF(heif_image_create)(samples.cols, samples.rows, heif_colorspace_RGB, interleaved(raster.alpha), &created));
  auto image = holding(created, LIBHEIF(heif_image_release));
  check_write(LIBHEIF(heif_image_add_plane)(created, heif_channel_interleaved, samples.cols, samples.rows, 8));
  samples.copyTo(samples_of(created, raster.alpha));
  const Bytes& icc = raster.tags.icc;
  if (!icc.empty()) check_write(LIBHEIF(heif_image_set_raw_color_profile)(created, "prof", icc.data(), icc.size()));
  return image;
}

auto new_encoder(heif_context* context) {
  heif_encoder* created = nullptr;
  check_write(LIBHEIF(heif_context_get_encoder_for_format)(context, heif_compression_HEVC, &created));
  auto encoder = holding(created, LIBHEIF(heif_encoder_release));
  check_write(LIBHEIF(heif_encoder_set_lossy_quality)(created, kQuality));
  LIBHEIF(heif_encoder_set_parameter_string)(created, "preset", "ultrafast");  // Only x265 knows it.
  return encoder;
}

}  // namespace

Raster decode_heic(ByteView file, const ReadOptions& options) {
  split_boxes(file);  // libheif would make up what a cut file lacks.
  const auto context = new_context();
  check_read(LIBHEIF(heif_context_read_from_memory_without_copy)(context.get(), file.data(), file.size(), nullptr));
  heif_image_handle* primary = nullptr;
  check_read(LIBHEIF(heif_context_get_primary_image_handle)(context.get(), &primary));
  const auto handle = holding(primary, LIBHEIF(heif_image_handle_release));
  check_page_size(LIBHEIF(heif_image_handle_get_width)(primary), LIBHEIF(heif_image_handle_get_height)(primary),
                  options);

  Raster raster;
  raster.tags = read_tags(primary);
  if (LIBHEIF(heif_image_handle_has_alpha_channel)(primary) != 0) {
    raster.alpha =
        LIBHEIF(heif_image_handle_is_premultiplied_alpha)(primary) != 0 ? Alpha::premultiplied : Alpha::straight;
  }
  heif_image* decoded = nullptr;
  check_read(LIBHEIF(heif_decode_image)(primary, &decoded, heif_colorspace_RGB, interleaved(raster.alpha), nullptr));
  const auto image = holding(decoded, LIBHEIF(heif_image_release));
  raster.samples = samples_of(decoded, raster.alpha).clone();
  return raster;
}

Bytes encode_heic(Raster raster) {
  raster = plain_rgb(std::move(raster));
  const auto context = new_context();
  heif_image_handle* encoded = nullptr;
  check_write(LIBHEIF(heif_context_encode_image)(context.get(), to_image(raster).get(),
                                                 new_encoder(context.get()).get(), nullptr, &encoded));
  const auto handle = holding(encoded, LIBHEIF(heif_image_handle_release));
  if (raster.tags.dpi) {
    const Bytes exif = dpi_exif(*raster.tags.dpi);
    check_write(
        LIBHEIF(heif_context_add_exif_metadata)(context.get(), encoded, exif.data(), static_cast<int>(exif.size())));
  }
  const auto write = [](heif_context*, const void* data, std::size_t length, void* file) {
    append(*static_cast<Bytes*>(file), {static_cast<const std::uint8_t*>(data), length});
    return heif_error{heif_error_Ok, heif_suberror_Unspecified, ""};
  };
  heif_writer writer{1, write};
  Bytes file;
  check_write(LIBHEIF(heif_context_write)(context.get(), &writer, &file));
  return file;
}

}  // namespace redseal::io
