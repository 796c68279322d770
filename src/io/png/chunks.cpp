#include "io/png/chunks.hpp"

#include <isa-l/crc.h>

#include "io/byte_order.hpp"
#include "io/damage.hpp"

namespace redseal::io {
namespace {

constexpr std::size_t kField = 4;  ///< The length, the type and the checksum each take this many bytes.

std::uint32_t checksum(ByteView type_and_data) {
  return crc32_gzip_refl(0, type_and_data.data(), type_and_data.size());
}

}  // namespace

PngChunks split_png(ByteView file) {
  PngChunks chunks;
  const ByteView signature = file.first(std::min(file.size(), kPngSignature.size()));
  append(chunks.header, signature);
  for (file = file.subspan(signature.size()); file.size() >= 2 * kField && !chunks.complete;) {
    const std::size_t length = big_endian(file.first(kField));
    const std::string_view type = as_text(file.subspan(kField, kField));
    const ByteView data = file.subspan(2 * kField, std::min(length, file.size() - 2 * kField));
    if (type == "IDAT") chunks.pixels.push_back(data);
    if (file.size() < length + 3 * kField) break;

    const ByteView whole = file.first(length + 3 * kField);
    const bool intact = checksum(whole.subspan(kField, kField + length)) == big_endian(whole.last(kField));
    const bool needed = type == "IHDR" || type == "PLTE" || type == "tRNS";
    if (!intact && (needed || type == "IDAT")) fail_damaged(Format::png, "a checksum is wrong");
    if (intact && (needed || type == "iCCP" || type == "pHYs")) append(chunks.header, whole);
    if (intact && type == "eXIf") chunks.exif = data;
    chunks.complete = type == "IEND";
    file = file.subspan(whole.size());
  }
  return chunks;
}

void append_chunk(Bytes& file, std::string_view type, ByteView data) {
  append_big_endian(file, data.size());
  append(file, as_bytes(type));
  append(file, data);
  append_big_endian(file, checksum(ByteView(file).last(kField + data.size())));
}

}  // namespace redseal::io
