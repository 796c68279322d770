#include "learn/kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "vectorised.hpp"

namespace redseal::learn {
namespace {

constexpr std::size_t kBlock = Points::kBlock;

/// 2 to a power of at most 0, to six digits. The library's function does not vectorise.
[[gnu::always_inline]] inline float power_of_two(float exponent) {
  const float bounded = std::max(exponent, -120.0F);
  const auto whole = static_cast<std::int32_t>(bounded - 0.5F);
  const float t = (bounded - static_cast<float>(whole)) * 0.69314718F;
  const float series = 1 + t * (1 + t * (0.5F + t * (1 / 6.0F + t * (1 / 24.0F + t * (1 / 120.0F + t / 720)))));
  return series * std::bit_cast<float>((whole + 127) << 23);
}

REDSEAL_VECTORISED void kernel_block(const Kernel& kernel, const float* block, std::span<const float> x, float* row) {
  std::array<float, kBlock> sums{};
  if (kernel.type == Kernel::Type::linear) {
    for (std::size_t d = 0; d < x.size(); ++d) {
#pragma omp simd
      for (std::size_t i = 0; i < kBlock; ++i) sums[i] += block[d * kBlock + i] * x[d];
    }
    std::ranges::copy(sums, row);
    return;
  }
  for (const float value : x) {
#pragma omp simd
    for (std::size_t i = 0; i < kBlock; ++i) sums[i] += (block[i] - value) * (block[i] - value);
    block += kBlock;
  }
  const auto rate = static_cast<float>(-kernel.gamma * 1.4426950408889634);
  for (std::size_t i = 0; i < kBlock; ++i) row[i] = power_of_two(rate * sums[i]);
}

}  // namespace

double Kernel::operator()(std::span<const float> a, std::span<const float> b) const {
  Points one;
  one.add(a);
  return one.kernel_row(*this, b).front();
}

void Points::add(std::span<const float> point) {
  dimensions_ = point.size();
  if (size_ % kBlock == 0) values_.resize(values_.size() + kBlock * dimensions_);
  float* first = values_.data() + values_.size() - kBlock * dimensions_;
  for (std::size_t d = 0; d < dimensions_; ++d) first[d * kBlock + size_ % kBlock] = point[d];
  ++size_;
}

std::vector<float> Points::at(std::size_t i) const {
  std::vector<float> point(dimensions_);
  for (std::size_t d = 0; d < dimensions_; ++d)
    point[d] = values_[(i / kBlock * dimensions_ + d) * kBlock + i % kBlock];
  return point;
}

std::vector<float> Points::kernel_row(const Kernel& kernel, std::span<const float> x) const {
  std::vector<float> row((size_ + kBlock - 1) / kBlock * kBlock);
  for (std::size_t first = 0; first < size_; first += kBlock)
    kernel_block(kernel, values_.data() + first * dimensions_, x, &row[first]);
  row.resize(size_);
  return row;
}

}  // namespace redseal::learn
