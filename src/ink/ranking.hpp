#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "vectorised.hpp"

namespace redseal {

/// Numbers from 0 to 4096, kept to three digits, of which percentiles are found without sorting. Any
/// smaller number counts as 0.
class Ranking {
 public:
  /// Takes value(i), brought within the range, for those i below `count` for which counted(i) is not 0.
  template <class Counted, class Value>
  [[gnu::always_inline]] Ranking(int count, Counted counted, Value value) : keys_(count) {
    std::int16_t* keys = keys_.data();
    in_whole_vectors<32>(count, [&](std::ptrdiff_t i) {
      const int key =
          (std::bit_cast<int>(lesser(greater(kLeast, value(i)), kMost)) - std::bit_cast<int>(kLeast)) >> kDroppedBits;
      keys[i] = static_cast<std::int16_t>(counted(i) != 0 ? key + 1 : 0);
    });
  }

  int size() const { return count_from(1); }
  /// The value that `share` of the others lie below; 0 if there are none.
  float percentile(double share) const;

 private:
  static constexpr float kLeast = 1.0F / (1 << 14);
  static constexpr float kMost = 1 << 12;
  static constexpr int kDroppedBits = 13;

  int count_from(int key) const;

  std::vector<std::int16_t> keys_;  ///< The leading bits of each float, which sort as it does; or 0.
};

}  // namespace redseal
