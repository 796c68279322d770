#pragma once

#include <array>
#include <numeric>

#include "seal/close_up.hpp"

namespace redseal {

/// Sums term(i) over the pixels of close-up rows [first_row, end_row). Each column has its own running sum, which
/// vectorises and gives the same result on every CPU.
template <class Term>
[[gnu::always_inline]] inline double sum_rows(int first_row, int end_row, Term term) {
  std::array<float, CloseUp::kSide> columns{};
  for (int row = first_row; row < end_row; ++row) {
#pragma omp simd
    for (int column = 0; column < CloseUp::kSide; ++column) columns[column] += term(row * CloseUp::kSide + column);
  }
  return std::accumulate(columns.begin(), columns.end(), 0.0F);
}

/// The same over the rows that the outline spans.
template <class Term>
[[gnu::always_inline]] inline double sum_within(Term term) {
  return sum_rows(CloseUp::kSide / 2 - CloseUp::kRadius, CloseUp::kSide / 2 + CloseUp::kRadius, term);
}

}  // namespace redseal
