#include <cmath>
#include <opencv2/imgproc.hpp>

#include "io/byte_order.hpp"
#include "io/damage.hpp"
#include "io/document.hpp"
#include "io/raster/pooled_mat.hpp"
#include "io/vips/vips.hpp"

namespace redseal::io {
namespace {

constexpr std::size_t kFileHeader = 14;
enum HeaderLength : std::size_t { kCore = 12, kInfo = 40, kVersion5 = 124 };
enum Compression { kPlain = 0, kBitFields = 3 };

/// Where the fields of four bytes lie in the file.
enum Field : std::size_t {
  kFileLength = 2,
  kPixelStart = 10,
  kHeaderLength = 14,
  kWidth = 18,
  kHeight = 22,
  kPlanesAndBits = 26,
  kCompression = 30,
  kPixelLength = 34,
  kPerMetreAcross = 38,
  kPerMetreDown = 42,
  kMasks = 54,
  kColourSpace = 70,
  kIntent = 122,
  kProfileStart = 126,
  kProfileLength = 130,
};

constexpr std::uint32_t kSrgb = 0x73524742;
constexpr std::uint32_t kEmbeddedProfile = 0x4d424544;
constexpr std::uint32_t kPerceptual = 4;

std::size_t row_bytes(std::size_t width, std::size_t bits) { return (width * bits + 31) / 32 * 4; }

/// Scanners write plain 24-bit rows, for which ImageMagick would need three times their memory.
Raster read_plain_rows(ByteView pixels, int width, int height) {
  Raster raster;
  raster.samples = pooled_mat({width, std::abs(height)}, CV_8UC3);
  const cv::Mat stored(raster.samples.size(), CV_8UC3, const_cast<std::uint8_t*>(pixels.data()), row_bytes(width, 24));
  cv::cvtColor(stored, raster.samples, cv::COLOR_BGR2RGB);
  if (height > 0) cv::flip(raster.samples, raster.samples, 0);
  return raster;
}

}  // namespace

Raster decode_bmp(ByteView file, const ReadOptions& options) {
  const auto field = [&](std::size_t offset) { return little_endian(file.subspan(offset, 4)); };
  const auto signed_field = [&](std::size_t offset) { return static_cast<std::int32_t>(field(offset)); };
  if (file.size() < kFileHeader + field(kHeaderLength)) fail_truncated(0);
  if (field(kHeaderLength) < kInfo) {
    check_length(file, field(kFileLength));
    const bool core = field(kHeaderLength) == kCore;  // Its sides have two bytes each.
    check_page_size(core ? field(kWidth) & 0xffff : field(kWidth), core ? field(kWidth) >> 16 : field(kHeight),
                    options);
    return vips_decode_bmp(file, options);
  }
  const int width = signed_field(kWidth);
  const int height = signed_field(kHeight);  // Negative if the top row comes first.
  check_page_size(width, std::fabs(height), options);
  const std::size_t bits = field(kPlanesAndBits) >> 16;
  const bool whole_rows = field(kCompression) == kPlain || field(kCompression) == kBitFields;
  const std::size_t length = whole_rows ? row_bytes(width, bits) * std::abs(height) : field(kPixelLength);
  check_length(file, static_cast<double>(field(kPixelStart) + length));

  Raster raster = bits == 24 && field(kCompression) == kPlain
                      ? read_plain_rows(file.subspan(field(kPixelStart)), width, height)
                      : vips_decode_bmp(file, options);
  raster.tags.dpi = to_dpi(signed_field(kPerMetreAcross), signed_field(kPerMetreDown), kInchesPerMetre);
  if (field(kHeaderLength) == kVersion5 && field(kColourSpace) == kEmbeddedProfile) {
    const std::size_t start = kFileHeader + field(kProfileStart);
    check_length(file, static_cast<double>(start + field(kProfileLength)));
    const ByteView profile = file.subspan(start, field(kProfileLength));
    raster.tags.icc.assign(profile.begin(), profile.end());
  }
  return raster;
}

Bytes encode_bmp(Raster raster) {
  raster = plain_rgb(std::move(raster));
  const cv::Mat pixels = mat_from_raster(raster);
  const Bytes& icc = raster.tags.icc;
  const bool has_alpha = raster.alpha != Alpha::none;
  const std::size_t header = has_alpha || !icc.empty() ? kVersion5 : kInfo;
  const std::size_t bits = 8 * pixels.elemSize();
  const std::size_t length = row_bytes(pixels.cols, bits) * pixels.rows;
  const cv::Size2d per_metre = raster.tags.dpi.value_or(cv::Size2d()) * kInchesPerMetre;

  Bytes file = {'B', 'M'};
  file.resize(kFileHeader + header + length);
  const auto set = [&](std::size_t offset, std::size_t value) {
    for (int i = 0; i < 4; ++i) file[offset + i] = value >> (8 * i);
  };
  set(kFileLength, file.size() + icc.size());
  set(kPixelStart, kFileHeader + header);
  set(kHeaderLength, header);
  set(kWidth, pixels.cols);
  set(kHeight, pixels.rows);
  set(kPlanesAndBits, 1 | bits << 16);
  set(kCompression, has_alpha ? kBitFields : kPlain);
  set(kPixelLength, length);
  set(kPerMetreAcross, cvRound(per_metre.width));
  set(kPerMetreDown, cvRound(per_metre.height));
  if (header == kVersion5) {
    constexpr std::uint32_t kRedGreenBlueAlpha[] = {0xff0000, 0xff00, 0xff, 0xff000000};
    for (std::size_t i = 0; i < 4 && has_alpha; ++i) set(kMasks + 4 * i, kRedGreenBlueAlpha[i]);
    set(kColourSpace, icc.empty() ? kSrgb : kEmbeddedProfile);
    set(kIntent, kPerceptual);
    set(kProfileStart, icc.empty() ? 0 : header + length);
    set(kProfileLength, icc.size());
  }
  cv::flip(pixels, cv::Mat(pixels.size(), pixels.type(), &file[kFileHeader + header], row_bytes(pixels.cols, bits)), 0);
  append(file, icc);
  return file;
}

}  // namespace redseal::io
