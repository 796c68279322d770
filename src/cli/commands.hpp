#pragma once

#include <string>

#include "cli/command_line.hpp"
#include "redseal/model.hpp"

namespace redseal::cli {

constexpr const char* kPasswordVariable = "REDSEAL_PASSWORD";

/// The model that an option names: a file, or "default". Called from an option's Store, a bad file is a wrong command.
inline Model load_model(const std::string& name) { return name == "default" ? Model::builtin() : Model::load(name); }

// Each takes the arguments after its name and returns the exit status. run() reports what they throw.

int extract_command(const Arguments& arguments);
int train_command(const Arguments& arguments);
int evaluate_command(const Arguments& arguments);
int studio_command(const Arguments& arguments);

}  // namespace redseal::cli
