#pragma once

#include <cstdint>

#include "io/files.hpp"

namespace redseal::io {

/// The number that all of `bytes` spell.
inline std::uint64_t big_endian(ByteView bytes) {
  std::uint64_t value = 0;
  for (const std::uint8_t byte : bytes) value = value << 8 | byte;
  return value;
}

inline std::uint32_t little_endian(ByteView bytes) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint32_t{bytes[i]} << (8 * i);
  return value;
}

inline void append_big_endian(Bytes& bytes, std::uint32_t value, int length = 4) {
  for (int i = length - 1; i >= 0; --i) bytes.push_back(value >> (8 * i));
}

inline void append(Bytes& bytes, ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

}  // namespace redseal::io
