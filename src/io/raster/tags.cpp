#include "io/raster/tags.hpp"

#include <libexif/exif-data.h>

#include <cmath>
#include <memory>
#include <string>

#include "io/byte_order.hpp"

namespace redseal::io {
namespace {

constexpr double kHighestDpi = 65535;      ///< What a JPEG can hold.
constexpr double kSquareTolerance = 0.01;  ///< Of the DPI.
constexpr int kInchUnit = 2;
constexpr int kCentimetreUnit = 3;

std::optional<double> number(ExifData& exif, ExifTag tag) {
  const ExifEntry* entry = exif_content_get_entry(exif.ifd[EXIF_IFD_0], tag);
  if (entry == nullptr || entry->size < exif_format_get_size(entry->format)) return {};
  const ExifByteOrder order = exif_data_get_byte_order(&exif);
  if (entry->format == EXIF_FORMAT_SHORT) return exif_get_short(entry->data, order);
  if (entry->format == EXIF_FORMAT_LONG) return exif_get_long(entry->data, order);
  if (entry->format != EXIF_FORMAT_RATIONAL) return {};
  const ExifRational ratio = exif_get_rational(entry->data, order);
  if (ratio.denominator == 0) return {};
  return static_cast<double>(ratio.numerator) / ratio.denominator;
}

}  // namespace

std::optional<cv::Size2d> to_dpi(double across, double down, double inches) {
  // Formats that count in whole pixels per metre hold 300 as 299.9994.
  const cv::Size2d dpi(std::round(10 * across / inches) / 10, std::round(10 * down / inches) / 10);
  const auto usable = [](double value) { return value >= 1 && value <= kHighestDpi; };
  return usable(dpi.width) && usable(dpi.height) ? std::optional(dpi) : std::nullopt;
}

std::optional<cv::Size2d> tiff_dpi(double across, double down, int unit) {
  if (unit != kInchUnit && unit != kCentimetreUnit) return {};
  return to_dpi(across, down, unit == kInchUnit ? 1 : kInchesPerCentimetre);
}

std::optional<cv::Size2d> square_dpi(std::optional<double> dpi) { return dpi ? to_dpi(*dpi, *dpi, 1) : std::nullopt; }

std::optional<Dpi> page_dpi(const Tags& tags) {
  if (!tags.dpi || std::abs(tags.dpi->aspectRatio() - 1) > kSquareTolerance) return {};
  return Dpi{tags.dpi->width, DpiSource::tag};
}

Tags upright(Tags tags) {
  if (tags.dpi && swaps_sides(tags.orientation)) std::swap(tags.dpi->width, tags.dpi->height);
  tags.orientation = Orientation::upright;
  return tags;
}

Tags read_exif(ByteView exif) {
  const std::string prefix("Exif\0\0", 6);
  std::string block(as_text(exif));
  if (!block.starts_with(prefix)) block.insert(0, prefix);

  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(exif_data_new(), exif_data_unref);
  if (!data) throw std::bad_alloc();
  // Or libexif makes up 72 dpi.
  exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  exif_data_load_data(data.get(), as_bytes(block).data(), block.size());

  const auto code = [&](ExifTag tag, int fallback) {
    return cv::saturate_cast<uchar>(number(*data, tag).value_or(fallback));
  };
  return {orientation_from_tag(code(EXIF_TAG_ORIENTATION, 1)),
          tiff_dpi(number(*data, EXIF_TAG_X_RESOLUTION).value_or(0), number(*data, EXIF_TAG_Y_RESOLUTION).value_or(0),
                   code(EXIF_TAG_RESOLUTION_UNIT, kInchUnit)),
          {}};
}

Bytes dpi_exif(cv::Size2d dpi) {
  constexpr int kTenths = 10;
  constexpr int kValuesStart = 38;  ///< After the header and a directory of two entries. Inches are the default unit.
  Bytes exif = {'M', 'M', 0, '*', 0, 0, 0, 8, 0, 2};
  for (const int axis : {0, 1}) {
    append_big_endian(exif, (EXIF_TAG_X_RESOLUTION + axis) << 16 | EXIF_FORMAT_RATIONAL);
    append_big_endian(exif, 1);
    append_big_endian(exif, kValuesStart + 8 * axis);
  }
  append_big_endian(exif, 0);
  for (const double value : {dpi.width, dpi.height}) {
    append_big_endian(exif, cvRound(value * kTenths));
    append_big_endian(exif, kTenths);
  }
  return exif;
}

}  // namespace redseal::io
