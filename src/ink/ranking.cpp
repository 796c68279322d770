#include "ink/ranking.hpp"

#include <algorithm>
#include <span>

namespace redseal {

REDSEAL_VECTORISED int Ranking::count_from(int key) const {
  constexpr std::size_t kMostAtOnce = 1 << 15;
  int count = 0;
  for (std::size_t first = 0; first < keys_.size(); first += kMostAtOnce) {
    std::uint16_t part = 0;
    for (const std::int16_t one : std::span(keys_).subspan(first, std::min(kMostAtOnce, keys_.size() - first)))
      part += one >= static_cast<std::int16_t>(key) ? 1 : 0;
    count += part;
  }
  return count;
}

float Ranking::percentile(double share) const {
  const int count = size();
  if (count == 0) return 0;
  const int from_top = count - static_cast<int>(share * (count - 1));
  int key = 0;
  for (int bit = 1 << 14; bit > 0; bit /= 2) key += count_from(key + bit) >= from_top ? bit : 0;
  // The middle of the values that have this key.
  return key == 1 ? 0 : std::bit_cast<float>(std::bit_cast<int>(kLeast) + ((2 * key - 1) << (kDroppedBits - 1)));
}

}  // namespace redseal
