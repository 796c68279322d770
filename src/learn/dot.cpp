#include "learn/dot.hpp"

#include <array>

#include "vectorised.hpp"

namespace redseal::learn {

REDSEAL_VECTORISED double dot(std::span<const double> weights, std::span<const float> x) {
  return lane_sums(0, static_cast<int>(x.size()), [&](std::ptrdiff_t i) { return std::array{weights[i] * x[i]}; })[0];
}

}  // namespace redseal::learn
