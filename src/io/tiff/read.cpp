#include <algorithm>
#include <cstring>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "io/damage.hpp"
#include "io/document.hpp"
#include "io/raster/pooled_mat.hpp"
#include "io/tiff/tiff_file.hpp"

namespace redseal::io {
namespace {

constexpr int kMostSamples = 8;  ///< Per pixel. With the page limit, this bounds what is allocated.

struct Layout {
  cv::Size size;
  int bits;
  int samples;
  int photometric;
  bool planar;
};

cv::Size checked_size(const TiffFile& tiff, std::uint32_t width_tag, std::uint32_t height_tag,
                      const ReadOptions& options) {
  const auto width = tiff.field<std::uint32_t>(width_tag);
  const auto height = tiff.field<std::uint32_t>(height_tag);
  check_page_size(width, height, options);
  return {static_cast<int>(width), static_cast<int>(height)};
}

Layout read_layout(TiffFile& tiff, const ReadOptions& options) {
  Layout layout{checked_size(tiff, TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH, options),
                tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE), tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL),
                tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, UINT16_MAX),
                tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE};
  if (tiff.tiled()) checked_size(tiff, TIFFTAG_TILEWIDTH, TIFFTAG_TILELENGTH, options);
  if (layout.samples > kMostSamples) throw Error(fmt::format("TIFFs of {} channels are not supported", layout.samples));
  const auto format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  if (format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID) {
    throw Error("TIFFs of signed or floating-point samples are not supported");
  }
  if (layout.photometric == PHOTOMETRIC_YCBCR && !layout.planar &&
      tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG) {
    tiff.set_field(TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    layout.photometric = PHOTOMETRIC_RGB;
  }
  return layout;
}

/// The space of the samples, if a Raster can hold them as they are.
std::optional<Space> direct_space(const Layout& layout) {
  const bool whole_bytes = layout.bits == 8 || layout.bits == 16;
  const bool one_small_sample = layout.samples == 1 && layout.bits > 0 && 8 % layout.bits == 0;
  switch (layout.photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
      if (whole_bytes || one_small_sample) return Space::grey;
      return {};
    case PHOTOMETRIC_PALETTE:
      if (one_small_sample) return Space::rgb;
      return {};
    case PHOTOMETRIC_RGB:
    case PHOTOMETRIC_SEPARATED: {
      const Space space = layout.photometric == PHOTOMETRIC_RGB ? Space::rgb : Space::cmyk;
      if (whole_bytes && layout.samples >= channels(space)) return space;
      return {};
    }
    default:
      return {};
  }
}

void read_strips(const TiffFile& tiff, int plane, cv::Mat& rows) {
  const int height = std::clamp<std::int64_t>(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), 1, rows.rows);
  for (int y = 0; y < rows.rows; y += height) {
    const auto length = static_cast<tmsize_t>(rows.step * std::min(height, rows.rows - y));
    const std::uint32_t strip = LIBTIFF(TIFFComputeStrip)(tiff.get(), y, plane);
    tiff.check_read(LIBTIFF(TIFFReadEncodedStrip)(tiff.get(), strip, rows.ptr(y), length) == length);
  }
}

void read_tiles(const TiffFile& tiff, int plane, int width, cv::Mat& rows) {
  const auto tile_width = static_cast<int>(tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH));
  const std::size_t step = LIBTIFF(TIFFTileRowSize)(tiff.get());
  const auto height = static_cast<int>(tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH));
  Bytes tile(step * height);
  tiff.check_read(!tile.empty());
  for (int top = 0; top < rows.rows; top += height) {
    for (std::size_t x = 0, start = 0; std::cmp_less(x, width) && start < rows.step; x += tile_width, start += step) {
      const std::uint32_t index = LIBTIFF(TIFFComputeTile)(tiff.get(), x, top, 0, plane);
      tiff.check_read(LIBTIFF(TIFFReadEncodedTile)(tiff.get(), index, tile.data(), std::ssize(tile)) ==
                      std::ssize(tile));
      for (int y = 0; y < std::min(height, rows.rows - top); ++y) {
        std::memcpy(rows.ptr(top + y) + start, &tile[y * step], std::min(step, rows.step - start));
      }
    }
  }
}

cv::Mat read_plane(const TiffFile& tiff, const Layout& layout, int plane) {
  const cv::Size size(layout.bits < 8 ? cv::divUp(layout.size.width, 8U / layout.bits) : layout.size.width,
                      layout.size.height);
  cv::Mat rows = pooled_mat(size, CV_MAKETYPE(layout.bits == 16 ? CV_16U : CV_8U, layout.planar ? 1 : layout.samples));
  if (tiff.tiled()) {
    read_tiles(tiff, plane, layout.size.width, rows);
  } else {
    read_strips(tiff, plane, rows);
  }
  return layout.bits < 8 ? unpack_bits(rows, layout.size.width, layout.bits) : rows;
}

cv::Mat first_channels(const std::vector<cv::Mat>& planes, int count) {
  if (planes.front().channels() == count) return planes.front();
  std::vector<int> from_to(2 * count);
  for (int i = 0; i < 2 * count; ++i) from_to[i] = i / 2;
  cv::Mat samples = pooled_mat(planes.front().size(), CV_MAKETYPE(planes.front().depth(), count));
  cv::mixChannels(planes.data(), planes.size(), &samples, 1, from_to.data(), count);
  return samples;
}

Alpha read_alpha(const TiffFile& tiff) {
  if (tiff.has_untagged_sample()) return Alpha::straight;  // OpenCV, for one, writes alpha without saying so.
  std::uint16_t count = 0;
  const std::uint16_t* kinds = nullptr;
  if (!tiff.read_field(TIFFTAG_EXTRASAMPLES, count, kinds) || count == 0) return Alpha::none;
  if (kinds[0] == EXTRASAMPLE_ASSOCALPHA) return Alpha::premultiplied;
  return kinds[0] == EXTRASAMPLE_UNASSALPHA ? Alpha::straight : Alpha::none;
}

cv::Mat read_palette(const TiffFile& tiff, int bits) {
  const std::uint16_t* map[3] = {};
  tiff.check_read(tiff.read_field(TIFFTAG_COLORMAP, map[0], map[1], map[2]));
  const int entries = 1 << bits;
  // Some programs store 8-bit values where 16 belong.
  const auto has_high_bits = [&](const std::uint16_t* values) {
    return *std::max_element(values, values + entries) > 255;
  };
  const int shift = std::ranges::any_of(map, has_high_bits) ? 8 : 0;
  cv::Mat3b palette(1, 256, cv::Vec3b());
  for (int i = 0; i < entries; ++i) palette(i) = cv::Vec3b(map[0][i] >> shift, map[1][i] >> shift, map[2][i] >> shift);
  return palette;
}

Raster read_direct(const TiffFile& tiff, const Layout& layout, Space space) {
  if (layout.photometric == PHOTOMETRIC_PALETTE) {
    return raster_from_palette(read_plane(tiff, layout, 0), read_palette(tiff, layout.bits));
  }
  Raster raster;
  raster.space = space;
  raster.alpha = layout.samples > channels(space) ? read_alpha(tiff) : Alpha::none;
  const int count = channels(space) + (raster.alpha == Alpha::none ? 0 : 1);
  std::vector<cv::Mat> planes(layout.planar ? count : 1);
  for (int plane = 0; plane < std::ssize(planes); ++plane) planes[plane] = read_plane(tiff, layout, plane);
  raster.samples = first_channels(planes, count);
  if (layout.bits < 8) raster.samples *= 255.0 / ((1 << layout.bits) - 1);
  if (layout.photometric == PHOTOMETRIC_MINISWHITE) {
    cv::bitwise_xor(raster.samples, cv::Scalar(layout.bits == 16 ? 0xffff : 0xff), raster.samples);
  }
  return raster;
}

bool is_plain_lab(const Layout& layout) {
  return layout.photometric == PHOTOMETRIC_CIELAB && layout.bits == 8 && layout.samples == 3 && !layout.planar;
}

/// libtiff would convert for a display that is not sRGB.
Raster read_lab(const TiffFile& tiff, const Layout& layout) {
  Raster raster;
  raster.samples = read_plane(tiff, layout, 0);
  cv::bitwise_xor(raster.samples, cv::Scalar(0, 0x80, 0x80), raster.samples);  // From signed to offset.
  cv::cvtColor(raster.samples, raster.samples, cv::COLOR_Lab2RGB);
  return raster;
}

/// libtiff converts the rare kinds, such as old-style JPEG and YCbCr outside JPEG.
Raster read_converted(const TiffFile& tiff, cv::Size size) {
  char cause[1024] = "";
  TIFFRGBAImage image{};
  if (LIBTIFF(TIFFRGBAImageBegin)(&image, tiff.get(), 1, cause) == 0) {
    throw Error(fmt::format("this kind of TIFF is not supported: {}", cause));
  }
  const std::unique_ptr<TIFFRGBAImage, decltype(&TIFFRGBAImageEnd)> end(&image, LIBTIFF(TIFFRGBAImageEnd));
  image.req_orientation = image.orientation;
  cv::Mat rgba = pooled_mat(size, CV_8UC4);
  tiff.check_read(LIBTIFF(TIFFRGBAImageGet)(&image, rgba.ptr<std::uint32_t>(), size.width, size.height) != 0);
  if (image.alpha != 0) return {rgba, Space::rgb, Alpha::premultiplied, {}, {}};
  return {first_channels({rgba}, channels(Space::rgb)), Space::rgb, Alpha::none, {}, {}};
}

Tags read_tags(const TiffFile& tiff, const Layout& layout) {
  Tags tags{orientation_from_tag(tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION)),
            tiff_dpi(tiff.field<float>(TIFFTAG_XRESOLUTION), tiff.field<float>(TIFFTAG_YRESOLUTION),
                     tiff.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT)),
            {}};
  std::uint32_t length = 0;
  const std::uint8_t* profile = nullptr;
  if (layout.photometric != PHOTOMETRIC_CIELAB && tiff.read_field(TIFFTAG_ICCPROFILE, length, profile)) {
    tags.icc.assign(profile, profile + length);
  }
  return tags;
}

}  // namespace

Raster read_tiff_page(TiffFile& tiff, const ReadOptions& options) {
  const Layout layout = read_layout(tiff, options);
  const std::optional<Space> space = direct_space(layout);
  Raster raster = space                  ? read_direct(tiff, layout, *space)
                  : is_plain_lab(layout) ? read_lab(tiff, layout)
                                         : read_converted(tiff, layout.size);
  raster.tags = read_tags(tiff, layout);
  return raster;
}

}  // namespace redseal::io
