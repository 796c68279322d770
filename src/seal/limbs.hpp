#pragma once

#include <vector>

#include "seal/group.hpp"

namespace redseal {

/// The bodies of `group` without what is thin beside them: a rule, a line of print or a pen stroke that touches a seal.
std::vector<Group> trim_limbs(const Group& group, int shortest_side);

}  // namespace redseal
