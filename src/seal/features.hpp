#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "seal/close_up.hpp"

namespace redseal {

/// Named numbers that describe a candidate. Each name stands beside the code that computes it.
struct Features {
  [[gnu::noinline]] void add(std::string_view name, double value) {
    if (names != nullptr) names->push_back(name);
    values.push_back(static_cast<float>(value));
  }

  std::vector<float> values;
  std::vector<std::string_view>* names = nullptr;  ///< Where to list them, if anywhere.
};

/// A quotient that is 0, not undefined, when there was nothing to measure.
inline double ratio(double part, double whole) { return part / std::max(whole, 1e-3); }

/// The outline, and how ink is laid out from the centre to beyond it.
void add_radial_features(const CloseUp& close_up, bool elliptic, Features& features);
/// Strokes, rows and symmetry.
void add_texture_features(const CloseUp& close_up, Features& features);
/// The ink's colour, and other colours in and around it.
void add_colour_features(const CloseUp& close_up, Features& features);

}  // namespace redseal
