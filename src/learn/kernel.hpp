#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace redseal::learn {

struct Kernel {
  enum class Type { linear, rbf };
  Type type = Type::linear;
  double gamma = 1;  ///< RBF: exp(−gamma·|a − b|²).

  double operator()(std::span<const float> a, std::span<const float> b) const;
};

/// Feature vectors of one length, stored so that a kernel is taken with many of them at once.
class Points {
 public:
  void add(std::span<const float> point);
  std::size_t size() const { return size_; }
  std::vector<float> at(std::size_t i) const;
  /// The kernel of `x` with each point, the same on every CPU.
  std::vector<float> kernel_row(const Kernel& kernel, std::span<const float> x) const;

  void reserve(std::size_t points, std::size_t dimensions) { bytes_.reserve((points + kBlock) * dimensions); }

  static constexpr std::size_t kBlock = 64;

 private:
  std::size_t position(std::size_t point, std::size_t feature) const {
    return (point / kBlock * dimensions_ + feature) * kBlock + point % kBlock;
  }

  std::size_t size_ = 0;
  std::size_t dimensions_ = 0;
  /// For each block of points, each of their features in turn. While all are small whole numbers they are kept as
  /// bytes, since reading them is most of a kernel's cost.
  std::vector<std::int8_t> bytes_;
  std::vector<float> floats_;
  std::vector<std::int32_t> squares_;  ///< Of the length of each point in `bytes_`.
};

}  // namespace redseal::learn
