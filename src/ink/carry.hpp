#pragma once

#include "ink/separation.hpp"

namespace redseal {

/// Fills `carried` from the other planes. Whole vectors reach a little before and after `page`, `amount` and
/// `by_colour`, so those must lie within a larger piece of memory.
void carry_under_print(Separation& tile);

}  // namespace redseal
