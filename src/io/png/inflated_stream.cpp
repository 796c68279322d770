#include "io/png/inflated_stream.hpp"

#include <algorithm>

#include "io/byte_order.hpp"

namespace redseal::io {
namespace {

constexpr std::size_t kLongestStoredBlock = 0xffff;
constexpr std::size_t kChunkHead = 8;
constexpr std::size_t kBlockHead = 5;
constexpr std::size_t kChecksum = 4;
constexpr std::uint8_t kZlibHeader[] = {0x78, 0x01};

}  // namespace

InflatedStream::InflatedStream(const PngChunks& chunks)
    : pieces_(chunks.pixels), state_(std::make_unique<inflate_state>()), chunk_(chunks.header) {
  isal_inflate_init(state_.get());
  state_->crc_flag = ISAL_ZLIB;
  append_chunk(chunk_, "IDAT", kZlibHeader);
  unread_ = chunk_;
}

bool InflatedStream::read(std::span<std::uint8_t> into) {
  while (!into.empty()) {
    if (unread_.empty() && !next_chunk()) return false;
    const std::size_t count = std::min(into.size(), unread_.size());
    std::copy_n(unread_.begin(), count, into.begin());
    into = into.subspan(count);
    unread_ = unread_.subspan(count);
  }
  return true;
}

bool InflatedStream::next_chunk() {
  if (state_->block_state == ISAL_BLOCK_FINISH) return false;
  chunk_.resize(kChunkHead + kBlockHead + kLongestStoredBlock + 2 * kChecksum);
  const std::size_t length = inflate(std::span(chunk_).subspan(kChunkHead + kBlockHead, kLongestStoredBlock));
  const bool last = state_->block_state == ISAL_BLOCK_FINISH;
  if (damaged_ || (length == 0 && !last)) return false;
  const std::size_t data = kBlockHead + length + (last ? kChecksum : 0);
  Bytes head;
  append_big_endian(head, data);
  append(head, as_bytes("IDAT"));
  head.push_back(last ? 1 : 0);
  for (const std::size_t byte : {length, length >> 8, ~length, ~length >> 8}) head.push_back(byte);
  std::copy(head.begin(), head.end(), chunk_.begin());
  unread_ = ByteView(chunk_).first(kChunkHead + data + kChecksum);
  return true;
}

std::size_t InflatedStream::inflate(std::span<std::uint8_t> into) {
  state_->next_out = into.data();
  state_->avail_out = into.size();
  while (true) {
    damaged_ = isal_inflate(state_.get()) != ISAL_DECOMP_OK;
    if (damaged_ || state_->avail_out == 0 || state_->block_state == ISAL_BLOCK_FINISH || pieces_.empty()) break;
    state_->next_in = const_cast<std::uint8_t*>(pieces_.front().data());
    state_->avail_in = pieces_.front().size();
    pieces_ = pieces_.subspan(1);
  }
  return into.size() - state_->avail_out;
}

}  // namespace redseal::io
