#include "io/boxes.hpp"

#include <algorithm>

#include "io/byte_order.hpp"
#include "io/damage.hpp"

namespace redseal::io {
namespace {

constexpr std::size_t kHead = 8;  ///< A length, then a type.
constexpr std::size_t kLongHead = 16;
enum SpecialLength { kToTheEnd = 0, kAfterTheType = 1 };

}  // namespace

std::vector<Box> split_boxes(ByteView bytes) {
  std::vector<Box> boxes;
  for (ByteView rest = bytes; rest.size() >= kHead;) {
    const std::string_view type = as_text(rest.subspan(4, 4));
    std::uint64_t length = big_endian(rest.first(4));
    const std::size_t head = length == kAfterTheType ? kLongHead : kHead;
    if (head == kLongHead && rest.size() >= head) length = big_endian(rest.subspan(kHead, 8));
    if (length == kToTheEnd) length = rest.size();
    if (length < head || !std::ranges::all_of(type, [](char letter) { return letter >= ' ' && letter <= '~'; })) break;
    check_length(bytes, static_cast<double>(bytes.size() - rest.size()) + static_cast<double>(length));
    boxes.push_back({type, rest.subspan(head, length - head)});
    rest = rest.subspan(length);
  }
  return boxes;
}

ByteView find_box(ByteView bytes, std::string_view type) {
  for (const Box& box : split_boxes(bytes)) {
    if (box.type == type) return box.content;
  }
  return {};
}

void append_box(Bytes& bytes, std::string_view type, ByteView content) {
  append_big_endian(bytes, kHead + content.size());
  append(bytes, as_bytes(type));
  append(bytes, content);
}

}  // namespace redseal::io
