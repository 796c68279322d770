#pragma once

#include <rapidcheck.h>

namespace redseal {

/// A property's choice of a number, with both ends included.
inline int between(int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }

}  // namespace redseal
