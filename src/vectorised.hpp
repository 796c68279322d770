#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

/// Compiles a pixel loop for several instruction sets and picks one at run time. All that it calls is inlined, as it
/// would otherwise stay in the oldest set.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define REDSEAL_VECTORISED __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define REDSEAL_VECTORISED
#endif

namespace redseal {

/// Calls `step` for 0 to `count` - 1, some twice: a last whole vector that overlaps is quicker than single values.
/// No step may read what another writes, and a second call must change nothing.
template <int Lanes = 64, class Step>
[[gnu::always_inline]] inline void in_whole_vectors(int count, Step step) {
  if (count < Lanes) {
#pragma GCC ivdep
    for (int i = 0; i < count; ++i) step(i);
    return;
  }
  for (int next = 0; next < count; next += Lanes) {
    const std::ptrdiff_t start = std::min(next, count - Lanes);
#pragma GCC ivdep
#pragma GCC unroll 1
    for (int i = 0; i < Lanes; ++i) step(start + i);
  }
}

/// std::min and std::max return references, which can keep a loop from vectorising.
[[gnu::always_inline]] inline float lesser(float a, float b) { return b < a ? b : a; }
[[gnu::always_inline]] inline float greater(float a, float b) { return a < b ? b : a; }

/// Rounds a small number to the nearest whole one, in a way that vectorises.
[[gnu::always_inline]] inline int nearest_int(float value) {
  constexpr float kNoFraction = 3 << 22;
  return static_cast<int>(value + kNoFraction - kNoFraction);
}

/// The byte at `place` in memory of a word. Vectors take words apart more quickly than they gather bytes.
[[gnu::always_inline]] inline int byte_of(std::uint32_t word, int place) {
  return static_cast<int>(word >> 8 * (std::endian::native == std::endian::little ? place : 3 - place) & 0xff);
}

/// Asks for bytes that will soon be read. The processor does not foresee the jump from one short row to the next.
[[gnu::always_inline]] inline void fetch_soon(const std::uint8_t* bytes, int count) {
  constexpr int kCacheLine = 64;
  for (int i = 0; i < count; i += kCacheLine) __builtin_prefetch(bytes + i);
  __builtin_prefetch(bytes + count - 1);
}

constexpr int kSumLanes = 16;

/// Sums each value of the array terms(i), for i from `first` to `end`. Every lane has its own running sums,
/// which vectorises and gives the same result on every CPU.
template <class Terms>
[[gnu::always_inline]] inline auto lane_sums(int first, int end, Terms terms) {
  decltype(terms(0)) totals;
  constexpr std::size_t kCount = totals.size();
  typename decltype(totals)::value_type lanes[kCount][kSumLanes] = {};
  const int rest = end - (end - first) % kSumLanes;
  for (std::ptrdiff_t start = first; start < rest; start += kSumLanes) {
#pragma GCC ivdep
#pragma GCC unroll 1
    for (int lane = 0; lane < kSumLanes; ++lane) {
      const auto values = terms(start + lane);
#pragma GCC unroll 16
      for (std::size_t term = 0; term < kCount; ++term) lanes[term][lane] += values[term];
    }
  }
#pragma GCC unroll 16
  for (std::size_t term = 0; term < kCount; ++term) {
    const auto quarter = [&](int i) {
      return lanes[term][i] + lanes[term][i + 8] + (lanes[term][i + 4] + lanes[term][i + 12]);
    };
    totals[term] = quarter(0) + quarter(2) + (quarter(1) + quarter(3));
  }
  for (int i = rest; i < end; ++i) {
    const auto values = terms(i);
    for (std::size_t term = 0; term < kCount; ++term) totals[term] += values[term];
  }
  return totals;
}

}  // namespace redseal
