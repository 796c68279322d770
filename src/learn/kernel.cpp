#include "learn/kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>
#include <optional>

#include "vectorised.hpp"

namespace redseal::learn {
namespace {

constexpr std::size_t kBlock = Points::kBlock;

/// 2 to a power of at most 0, to six digits. The library's function does not vectorise.
[[gnu::always_inline]] inline float power_of_two(float exponent) {
  const float bounded = greater(exponent, -120);
  const auto whole = static_cast<std::int32_t>(bounded - 0.5F);
  const float t = (bounded - static_cast<float>(whole)) * 0.69314718F;
  const float series = 1 + t * (1 + t * (0.5F + t * (1 / 6.0F + t * (1 / 24.0F + t * (1 / 120.0F + t / 720)))));
  return series * std::bit_cast<float>((whole + 127) << 23);
}

/// Turns dot products, or for the RBF squared distances, into values of the kernel.
void finish_block(const Kernel& kernel, const std::array<float, kBlock>& sums, float* row) {
  const auto rate = static_cast<float>(-kernel.gamma * std::numbers::log2e);
  if (kernel.type == Kernel::Type::linear) {
    std::ranges::copy(sums, row);
  } else {
    for (std::size_t i = 0; i < kBlock; ++i) row[i] = power_of_two(rate * sums[i]);
  }
}

REDSEAL_VECTORISED void float_block(const Kernel& kernel, const float* block, std::span<const float> x, float* row) {
  std::array<float, kBlock> sums{};
  const bool linear = kernel.type == Kernel::Type::linear;
  for (const float value : x) {
#pragma omp simd
    for (std::size_t i = 0; i < kBlock; ++i)
      sums[i] += linear ? block[i] * value : (block[i] - value) * (block[i] - value);
    block += kBlock;
  }
  finish_block(kernel, sums, row);
}

constexpr int kLargestSmall = 31;
constexpr std::size_t kMostSmall = 256;  ///< Features of a point that is kept as bytes.

/// Copies `values` to `bytes` and returns the square of their length, if all are small whole numbers.
REDSEAL_VECTORISED std::optional<std::int32_t> as_small(std::span<const float> values, std::int8_t* __restrict bytes) {
  int others = 0, square = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto whole = static_cast<int>(greater(-kLargestSmall, lesser(kLargestSmall, values[i])));
    others += static_cast<float>(whole) != values[i] ? 1 : 0;
    square += whole * whole;
    bytes[i] = static_cast<std::int8_t>(whole);
  }
  return others == 0 ? std::optional(square) : std::nullopt;
}

/// As float_block, in whole numbers, where |a − b|² = |a|² + |b|² − 2a·b exactly.
REDSEAL_VECTORISED void small_block(const Kernel& kernel, const std::int8_t* block, const std::int32_t* squares,
                                    std::span<const std::int16_t> x, std::int32_t square, float* row) {
  constexpr std::size_t kTermsAtOnce =
      std::numeric_limits<std::int16_t>::max() / (kLargestSmall * kLargestSmall) / 2 * 2;
  std::array<std::int32_t, kBlock> products{};
  for (std::size_t first = 0; first < x.size(); first += kTermsAtOnce) {
    std::array<std::int16_t, kBlock> part{};
    for (const std::int16_t value : x.subspan(first, std::min(kTermsAtOnce, x.size() - first))) {
#pragma omp simd
      for (std::size_t i = 0; i < kBlock; ++i) part[i] += block[i] * value;
      block += kBlock;
    }
    for (std::size_t i = 0; i < kBlock; ++i) products[i] += part[i];
  }
  std::array<float, kBlock> sums;
  if (kernel.type == Kernel::Type::rbf) {
    for (std::size_t i = 0; i < kBlock; ++i) products[i] = squares[i] + square - 2 * products[i];
  }
  std::ranges::copy(products, sums.begin());
  finish_block(kernel, sums, row);
}

}  // namespace

double Kernel::operator()(std::span<const float> a, std::span<const float> b) const {
  Points one;
  one.add(a);
  return one.kernel_row(*this, b).front();
}

void Points::add(std::span<const float> point) {
  dimensions_ = point.size();
  const std::size_t first = position(size_, 0);
  const std::size_t room = (size_ / kBlock + 1) * kBlock;
  std::array<std::int8_t, kMostSmall> small;
  const auto square = floats_.empty() && point.size() <= kMostSmall ? as_small(point, small.data()) : std::nullopt;
  const auto enter = [&](auto& values, const auto* features) {
    values.resize(room * point.size());
    auto* place = values.data() + first;
    for (std::size_t d = 0; d < point.size(); ++d) place[d * kBlock] = features[d];
  };
  if (square) {
    enter(bytes_, small.data());
    squares_.resize(room);
    squares_[size_] = *square;
  } else {
    if (floats_.empty()) floats_.assign(bytes_.begin(), bytes_.end());
    bytes_ = {};
    enter(floats_, point.data());
  }
  ++size_;
}

std::vector<float> Points::at(std::size_t i) const {
  std::vector<float> point(dimensions_);
  for (std::size_t d = 0; d < dimensions_; ++d)
    point[d] = floats_.empty() ? bytes_[position(i, d)] : floats_[position(i, d)];
  return point;
}

std::vector<float> Points::kernel_row(const Kernel& kernel, std::span<const float> x) const {
  std::vector<float> row((size_ + kBlock - 1) / kBlock * kBlock);
  std::vector<std::int8_t> small(x.size());
  const auto square = as_small(x, small.data());
  const std::vector<std::int16_t> widened(small.begin(), small.end());
  for (std::size_t first = 0; first < size_; first += kBlock) {
    const std::size_t block = position(first, 0);
    if (!floats_.empty()) {
      float_block(kernel, floats_.data() + block, x, &row[first]);
    } else if (square) {
      small_block(kernel, bytes_.data() + block, &squares_[first], widened, *square, &row[first]);
    } else {
      const std::vector<float> floats(bytes_.data() + block, bytes_.data() + block + kBlock * dimensions_);
      float_block(kernel, floats.data(), x, &row[first]);
    }
  }
  row.resize(size_);
  return row;
}

}  // namespace redseal::learn
