#pragma once

#include <span>

namespace redseal::learn {

/// The same on every CPU. `weights` is at least as long as `x`.
double dot(std::span<const double> weights, std::span<const float> x);

}  // namespace redseal::learn
