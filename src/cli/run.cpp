#include "cli/run.hpp"

namespace redseal::cli {

int run(const std::vector<std::string>& /*arguments*/) { return 2; }

}  // namespace redseal::cli
