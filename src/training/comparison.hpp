#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "redseal/train.hpp"

namespace redseal::training {

/// Which pages to hold out, in order: a fifth of those with ink and a fifth of the rest. None of fewer than ten.
std::vector<std::size_t> choose_held_out(const std::vector<PageScore>& pages, std::uint64_t seed);

/// Sets `worse` and `verdict` from the comparisons.
void judge(Training& training);

/// "0.953", or a dash.
std::string format_ratio(std::optional<double> ratio);

struct ComparisonTable {
  struct Row {
    std::string figure;
    std::string old_model;
    std::string new_model;
  };
  std::string title;
  std::vector<Row> rows;
};

/// The comparisons as the terminal and the report show them.
std::vector<ComparisonTable> comparison_tables(const Training& training);

}  // namespace redseal::training
