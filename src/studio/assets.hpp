#pragma once

#include <optional>
#include <string_view>

#include "studio/http.hpp"

namespace redseal::studio {

/// One of the files in web/, which are compiled in and hold nothing of the user's.
struct Asset {
  std::string_view type;
  std::string_view content;
};

/// The file that a GET asks for, if it is one of them.
std::optional<Asset> find_asset(const Request& request);

}  // namespace redseal::studio
