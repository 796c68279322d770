#pragma once

#include <string>
#include <vector>

namespace redseal::cli {

/// Runs the command named by the first argument and returns the exit status.
int run(const std::vector<std::string>& arguments);

}  // namespace redseal::cli
