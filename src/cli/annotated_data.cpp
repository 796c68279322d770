#include "cli/annotated_data.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "cli/commands.hpp"
#include "io/text.hpp"

namespace redseal::cli {

void add_data_options(CommandLine& line, DataOptions& data) {
  if (const char* password = std::getenv(kPasswordVariable)) data.read.password = password;
  line.list("label", "CLASS", data.labels,
            "a class that is a seal, or a mask's value such as 2 or '#ff0000'; give it once for each");
  line.number("max-megapixels", "N", data.read.max_megapixels, 0.001, 100'000,
              fmt::format("refuse larger pages (default {})", data.read.max_megapixels));
}

std::vector<std::filesystem::path> data_folders(const Arguments& operands) {
  if (operands.empty()) throw UsageError("name at least one folder of annotated pages");
  return {operands.begin(), operands.end()};
}

void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) fmt::print(stderr, "{}\n", io::printable(note));
}

}  // namespace redseal::cli
