#pragma once

#include "studio/http.hpp"
#include "studio/studio.hpp"

namespace redseal::studio {

/// Answers a request that the Guard has let pass. Throws Error.
Response answer(Studio& studio, const Request& request);

}  // namespace redseal::studio
