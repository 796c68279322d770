#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

namespace redseal {

/// For each i below `count` in turn, offer(i) gives a value and whether it is wanted. Every value is written and only
/// the wanted are counted, since a wrong guess at a branch that the page decides costs more than all the rest.
template <class Offer>
auto keep_wanted(std::size_t count, Offer offer) {
  std::vector<typename std::invoke_result_t<Offer, std::size_t>::first_type> values(count);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const auto offered = offer(i);
    values[kept] = offered.first;
    kept += offered.second ? 1 : 0;
  }
  values.resize(kept);
  return values;
}

}  // namespace redseal
