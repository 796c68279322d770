#include "io/byte_order.hpp"
#include "io/damage.hpp"
#include "io/vips/vips.hpp"

namespace redseal::io {
namespace {

constexpr std::size_t kChunkHead = 8;  ///< A type, then a length.
constexpr std::size_t kFileHead = 12;
constexpr std::size_t kFrameHead = 16;

std::size_t chunk_end(ByteView file, std::size_t start) {
  return start + kChunkHead + little_endian(file.subspan(start + 4, 4));
}

}  // namespace

Raster decode_webp(ByteView file, const ReadOptions& options) {
  check_length(file, static_cast<double>(chunk_end(file, 0)));
  return vips_decode(Format::webp, file, options);
}

Loss webp_loss(ByteView file) {
  for (std::size_t start = kFileHead; start + kChunkHead <= file.size();) {
    const std::string_view type = as_text(file.subspan(start, 4));
    if (type == "VP8 ") return Loss::invisible;
    if (type == "VP8L") break;
    start = type == "ANMF" ? start + kChunkHead + kFrameHead : cv::alignSize(chunk_end(file, start), 2);
  }
  return Loss::none;
}

Bytes encode_webp(Raster raster, Loss loss) { return vips_encode(Format::webp, plain_rgb(std::move(raster)), loss); }

}  // namespace redseal::io
