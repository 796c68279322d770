#pragma once

#include <cstdint>
#include <optional>

namespace redseal {

/// What a classifier got right and wrong. A ratio is empty when there was nothing to get right or wrong.
struct Tally {
  std::int64_t found = 0;
  std::int64_t missed = 0;
  std::int64_t false_finds = 0;

  std::int64_t errors() const { return missed + false_finds; }
  std::optional<double> precision() const;
  std::optional<double> recall() const;
  std::optional<double> f1() const;
  Tally& operator+=(const Tally& more);
  bool operator==(const Tally&) const = default;
};

}  // namespace redseal
