#pragma once

#include "seal/close_up.hpp"
#include "vectorised.hpp"

namespace redseal {

/// Sums each of terms(i) over the pixels of a close-up.
template <class Terms>
[[gnu::always_inline]] inline auto sum_all(Terms terms) {
  return lane_sums(0, CloseUp::kSide * CloseUp::kSide, terms);
}

/// The same over the rows that the outline spans.
template <class Terms>
[[gnu::always_inline]] inline auto sum_within(Terms terms) {
  return lane_sums(CloseUp::kMargin * CloseUp::kSide, (CloseUp::kSide - CloseUp::kMargin) * CloseUp::kSide, terms);
}

}  // namespace redseal
