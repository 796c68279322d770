#include <algorithm>
#include <cerrno>

#include "io/tiff/tiff_file.hpp"

namespace redseal::io {
namespace {

constexpr std::size_t kStripBytes = 1 << 18;
constexpr int kFastestDeflate = 1;

template <class... Values>
void copy_fields(const TiffFile& from, TiffFile& to, std::initializer_list<std::uint32_t> tags) {
  for (const std::uint32_t tag : tags) {
    const auto copy = [&](Values... values) {
      if (from.read_field(tag, values...)) to.set_field(tag, values...);
    };
    copy(Values{}...);
  }
}

/// What it takes to decode the page and to print it at its size. A codec's tags exist only once it is chosen.
void copy_structure(const TiffFile& from, TiffFile& to) {
  using Short = std::uint16_t;
  using Long = std::uint32_t;
  copy_fields<Long>(from, to, {TIFFTAG_SUBFILETYPE, TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH});
  copy_fields<Short>(from, to,
                     {TIFFTAG_BITSPERSAMPLE, TIFFTAG_SAMPLESPERPIXEL, TIFFTAG_SAMPLEFORMAT, TIFFTAG_PLANARCONFIG,
                      TIFFTAG_COMPRESSION, TIFFTAG_PHOTOMETRIC, TIFFTAG_FILLORDER, TIFFTAG_ORIENTATION,
                      TIFFTAG_RESOLUTIONUNIT, TIFFTAG_INKSET, TIFFTAG_YCBCRPOSITIONING});
  if (from.tiled()) {
    copy_fields<Long>(from, to, {TIFFTAG_TILEWIDTH, TIFFTAG_TILELENGTH});
  } else {
    copy_fields<Long>(from, to, {TIFFTAG_ROWSPERSTRIP});
  }
  copy_fields<Short, Short>(from, to, {TIFFTAG_YCBCRSUBSAMPLING, TIFFTAG_PAGENUMBER});
  copy_fields<float>(from, to, {TIFFTAG_XRESOLUTION, TIFFTAG_YRESOLUTION});
  copy_fields<float*>(from, to, {TIFFTAG_YCBCRCOEFFICIENTS, TIFFTAG_REFERENCEBLACKWHITE, TIFFTAG_WHITEPOINT});
  copy_fields<Short, Short*>(from, to, {TIFFTAG_EXTRASAMPLES});
  copy_fields<Short*, Short*, Short*>(from, to, {TIFFTAG_COLORMAP});
  copy_fields<Long, void*>(from, to, {TIFFTAG_ICCPROFILE});
  // In a page of another codec, libtiff gives these tags another type.
  const auto compression = from.field<Short>(TIFFTAG_COMPRESSION);
  if (compression == COMPRESSION_JPEG) copy_fields<Long, void*>(from, to, {TIFFTAG_JPEGTABLES});
  if (compression == COMPRESSION_CCITTFAX3) copy_fields<Long>(from, to, {TIFFTAG_GROUP3OPTIONS});
  if (compression == COMPRESSION_CCITTFAX4) copy_fields<Long>(from, to, {TIFFTAG_GROUP4OPTIONS});
  constexpr int kPredicting[] = {COMPRESSION_LZW, COMPRESSION_DEFLATE, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_LZMA,
                                 COMPRESSION_ZSTD};
  if (std::ranges::count(kPredicting, compression) > 0) copy_fields<Short>(from, to, {TIFFTAG_PREDICTOR});
}

void describe(TiffFile& tiff, const Raster& raster) {
  tiff.set_field(TIFFTAG_IMAGEWIDTH, raster.samples.cols);
  tiff.set_field(TIFFTAG_IMAGELENGTH, raster.samples.rows);
  tiff.set_field(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * raster.samples.elemSize1()));
  tiff.set_field(TIFFTAG_SAMPLESPERPIXEL, raster.samples.channels());
  tiff.set_field(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  tiff.set_field(TIFFTAG_PHOTOMETRIC, raster.space == Space::grey  ? PHOTOMETRIC_MINISBLACK
                                      : raster.space == Space::rgb ? PHOTOMETRIC_RGB
                                                                   : PHOTOMETRIC_SEPARATED);
  if (raster.alpha != Alpha::none) {
    const std::uint16_t kind = raster.alpha == Alpha::straight ? EXTRASAMPLE_UNASSALPHA : EXTRASAMPLE_ASSOCALPHA;
    tiff.set_field(TIFFTAG_EXTRASAMPLES, 1, &kind);
  }
  if (raster.tags.dpi) {
    tiff.set_field(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    tiff.set_field(TIFFTAG_XRESOLUTION, raster.tags.dpi->width);
    tiff.set_field(TIFFTAG_YRESOLUTION, raster.tags.dpi->height);
  }
  const Bytes& icc = raster.tags.icc;
  if (!icc.empty()) tiff.set_field(TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(icc.size()), icc.data());
}

}  // namespace

void append_tiff_page(TiffFile& tiff, const Raster& raster) {
  const cv::Mat& samples = raster.samples;
  const int height = std::max<int>(kStripBytes / (samples.cols * samples.elemSize()), 1);
  describe(tiff, raster);
  tiff.set_field(TIFFTAG_ROWSPERSTRIP, height);
  tiff.set_field(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  tiff.set_field(TIFFTAG_ZIPQUALITY, kFastestDeflate);
  tiff.set_field(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  errno = 0;
  cv::Mat strip;  // A copy, because libtiff writes to it.
  for (int y = 0; y < samples.rows; y += height) {
    samples.rowRange(y, std::min(y + height, samples.rows)).copyTo(strip);
    const auto length = static_cast<tmsize_t>(strip.total() * strip.elemSize());
    tiff.check_write(LIBTIFF(TIFFWriteEncodedStrip)(tiff.get(), y / height, strip.data, length) == length);
  }
  tiff.check_write(LIBTIFF(TIFFWriteDirectory)(tiff.get()) != 0);
}

void copy_tiff_page(TiffFile& from, TiffFile& to, const ReadOptions& options) {
  if (from.field<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_OJPEG) {
    // Old-style JPEG points into the file from its tags, and libtiff does not write it.
    append_tiff_page(to, upright(read_tiff_page(from, options)));
    return;
  }
  copy_structure(from, to);
  const auto read = from.tiled() ? LIBTIFF(TIFFReadRawTile) : LIBTIFF(TIFFReadRawStrip);
  const auto write = from.tiled() ? LIBTIFF(TIFFWriteRawTile) : LIBTIFF(TIFFWriteRawStrip);
  const std::uint64_t file_size = from.file_size();
  errno = 0;
  Bytes data;
  for (std::uint32_t piece = 0, count = from.piece_count(); piece < count; ++piece) {
    data.resize(std::min(LIBTIFF(TIFFGetStrileByteCount)(from.get(), piece), file_size));
    from.check_read(read(from.get(), piece, data.data(), std::ssize(data)) == std::ssize(data));
    to.check_write(write(to.get(), piece, data.data(), std::ssize(data)) == std::ssize(data));
  }
  to.check_write(LIBTIFF(TIFFWriteDirectory)(to.get()) != 0);
}

}  // namespace redseal::io
