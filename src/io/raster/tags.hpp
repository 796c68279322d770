#pragma once

#include <opencv2/core.hpp>
#include <optional>

#include "image/units.hpp"
#include "io/files.hpp"
#include "io/orientation.hpp"
#include "redseal/seal.hpp"

namespace redseal::io {

constexpr double kInchesPerMetre = 1000 / kMmPerInch;
constexpr double kInchesPerCentimetre = kInchesPerMetre / 100;

/// All the metadata that redseal reads.
struct Tags {
  Orientation orientation = Orientation::upright;
  std::optional<cv::Size2d> dpi;  ///< Across and down the stored image.
  Bytes icc;
};

/// From pixels per unit, for a unit of `inches`. Empty unless both are positive.
std::optional<cv::Size2d> to_dpi(double across, double down, double inches);
/// As above, for TIFF's and EXIF's ResolutionUnit.
std::optional<cv::Size2d> tiff_dpi(double across, double down, int unit);
std::optional<cv::Size2d> square_dpi(std::optional<double> dpi);
/// Empty also when the pixels are not square, as on a fax.
std::optional<Dpi> page_dpi(const Tags& tags);
/// The tags of the image once it is turned upright.
Tags upright(Tags tags);

/// The orientation and the DPI in an EXIF block, with or without its "Exif" prefix. A damaged block says nothing.
Tags read_exif(ByteView exif);
/// An EXIF block that holds nothing else, without a prefix.
Bytes dpi_exif(cv::Size2d dpi);

}  // namespace redseal::io
