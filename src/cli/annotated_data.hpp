#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "redseal/evaluate.hpp"

// What the commands that read annotated pages share.

namespace redseal::cli {

/// Also takes the password of PDFs from the environment.
void add_data_options(CommandLine& line, DataOptions& data);

/// Throws UsageError if there is none.
std::vector<std::filesystem::path> data_folders(const Arguments& operands);

/// On standard error.
void print_notes(const std::vector<std::string>& notes);

}  // namespace redseal::cli
