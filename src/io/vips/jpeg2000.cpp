#include <cmath>

#include "io/byte_order.hpp"
#include "io/vips/boxes.hpp"
#include "io/vips/vips.hpp"

// libvips knows nothing of the boxes for resolution, and does not write the one for colour fully.

namespace redseal::io {
namespace {

constexpr std::size_t kResolutionBytes = 10;  ///< Two 16-bit fractions, down then across, and their two powers of ten.
constexpr int kInchInTenthMillimetres = 254;
constexpr std::size_t kColourHead = 3;  ///< The method, and two bytes of no concern.
constexpr std::size_t kProfileSpaceOffset = 16;
enum ColourMethod { kNamedSpace = 1, kProfile = 2 };
enum NamedSpace { kCmyk = 12, kSrgb = 16, kGrey = 17 };

bool is_bare_codestream(ByteView file) { return file.front() == 0xff; }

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

void read_colour(ByteView box, Raster& raster) {
  if (box.size() < kColourHead + 4) return;
  const ByteView content = box.subspan(kColourHead);
  const bool named = box.front() == kNamedSpace;
  if (!named) raster.tags.icc.assign(content.begin(), content.end());
  const bool cmyk =
      named ? big_endian(content.first(4)) == kCmyk : as_text(content).find("CMYK") == kProfileSpaceOffset;
  // libvips takes any four channels for RGB with alpha.
  if (cmyk && raster.samples.channels() == channels(Space::cmyk)) {
    raster.space = Space::cmyk;
    raster.alpha = Alpha::none;
  }
}

}  // namespace

Raster decode_jpeg2000(ByteView file, const ReadOptions& options) {
  const ByteView header = is_bare_codestream(file) ? ByteView() : find_box(file, "jp2h");
  Raster raster = vips_decode(Format::jpeg2000, file, options);
  raster.tags.dpi = read_dpi(header);
  read_colour(find_box(header, "colr"), raster);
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
