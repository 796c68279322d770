#include <cmath>

#include "io/boxes.hpp"
#include "io/byte_order.hpp"
#include "io/damage.hpp"
#include "io/jpeg2000/openjpeg.hpp"
#include "io/vips/vips.hpp"

// Neither OpenJPEG nor libvips knows the boxes for resolution, and libvips does not write the one for colour fully.

namespace redseal::io {
namespace {

constexpr std::size_t kResolutionBytes = 10;  ///< Two 16-bit fractions, down then across, and their two powers of ten.
constexpr int kInchInTenthMillimetres = 254;
constexpr std::size_t kColourHead = 3;      ///< The method, and two bytes of no concern.
constexpr std::size_t kMostPadding = 4096;  ///< After the end marker.
enum ColourMethod { kNamedSpace = 1, kProfile = 2 };
enum NamedSpace { kCmyk = 12, kSrgb = 16, kGrey = 17 };

/// OpenJPEG takes a cut between two tiles for the end of the image.
void check_complete(ByteView file, bool bare) {
  const std::string_view codestream = as_text(bare ? file : find_box(file, "jp2c"));
  // Coded data never holds these two bytes.
  if (codestream.substr(codestream.size() - std::min(codestream.size(), kMostPadding)).find("\xff\xd9") ==
      std::string_view::npos) {
    throw Error("the file ends before the image does");
  }
}

std::optional<cv::Size2d> read_dpi(ByteView header) {
  const ByteView boxes = find_box(header, "res ");
  ByteView box = find_box(boxes, "resc");
  if (box.empty()) box = find_box(boxes, "resd");
  if (box.size() != kResolutionBytes) return {};
  const auto per_metre = [&](std::size_t axis) {
    const auto denominator = static_cast<double>(big_endian(box.subspan(4 * axis + 2, 2)));
    const double scale = std::pow(10, static_cast<std::int8_t>(box[8 + axis]));
    return denominator == 0 ? 0 : static_cast<double>(big_endian(box.subspan(4 * axis, 2))) / denominator * scale;
  };
  return to_dpi(per_metre(1), per_metre(0), kInchesPerMetre);
}

void append_dpi(Bytes& header, cv::Size2d dpi) {
  Bytes numbers;
  for (const double value : {dpi.height, dpi.width}) {
    append_big_endian(numbers, cvRound(value), 2);
    append_big_endian(numbers, kInchInTenthMillimetres, 2);
  }
  numbers.insert(numbers.end(), 2, 4);  // A metre has ten to the fourth of those.
  Bytes boxes;
  append_box(boxes, "resc", numbers);
  append_box(header, "res ", boxes);
}

Bytes colour_box(const Raster& raster) {
  const Bytes& icc = raster.tags.icc;
  Bytes box(kColourHead);
  box.front() = icc.empty() ? kNamedSpace : kProfile;
  if (icc.empty())
    append_big_endian(box, raster.space == Space::rgb ? kSrgb : raster.space == Space::grey ? kGrey : kCmyk);
  append(box, icc);
  return box;
}

Bytes with_tags(ByteView header, const Raster& raster) {
  Bytes result;
  for (const Box& box : split_boxes(header)) {
    append_box(result, box.type, box.type == "colr" ? ByteView(colour_box(raster)) : box.content);
  }
  if (raster.tags.dpi) append_dpi(result, *raster.tags.dpi);
  return result;
}

}  // namespace

Raster decode_jpeg2000(ByteView file, const ReadOptions& options) {
  const bool bare = file.front() == 0xff;
  Raster raster;
  try {
    raster = openjpeg_decode(file, bare, options);
  } catch (const Damaged&) {
    check_complete(file, bare);
    throw;
  }
  check_complete(file, bare);
  if (!bare) raster.tags.dpi = read_dpi(find_box(file, "jp2h"));
  return raster;
}

Bytes encode_jpeg2000(Raster raster) {
  raster = straight_alpha(std::move(raster));
  const Bytes plain = vips_encode(Format::jpeg2000, raster, Loss::none);
  Bytes file;
  for (const Box& box : split_boxes(plain)) {
    append_box(file, box.type, box.type == "jp2h" ? ByteView(with_tags(box.content, raster)) : box.content);
  }
  return file;
}

}  // namespace redseal::io
