#include "cli/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "cli/commands.hpp"
#include "io/text.hpp"

namespace redseal::cli {
namespace {

struct Command {
  std::string_view name;
  int (*run)(const Arguments&);
  std::string_view summary;
};

const std::vector<Command> kCommands = {
    {"extract", extract_command, "write the seals of images and PDFs as transparent PNGs"},
    {"train", train_command, "learn from annotated pages"},
    {"evaluate", evaluate_command, "measure a model on annotated pages"},
    {"studio", studio_command, "review, correct and retrain in the browser"},
};

void print_help(std::FILE* stream) {
  fmt::print(stream, "redseal lifts red seals off scanned documents.\n\nUsage: redseal COMMAND [OPTION]...\n\n");
  for (const Command& command : kCommands) fmt::print(stream, "  {:<10}{}\n", command.name, command.summary);
  fmt::print(stream, R"(
Examples:
  redseal extract contract.pdf -o out    one transparent PNG for each seal
  redseal extract --help                 the options of a command
  redseal --version

Exit status: 0 when all went well, 1 when something failed, 2 for a wrong command.
)");
}

int run_without_command(const Arguments& arguments) {
  if (arguments.empty()) {
    print_help(stderr);
    return kWrongCommand;
  }
  const std::string& word = arguments.front();
  if (word == "--help" || word == "-h" || word == "help") {
    print_help(stdout);
  } else if (word == "--version") {
    fmt::print("redseal {}\n", REDSEAL_VERSION);
  } else {
    throw UsageError(fmt::format("'{}' is not a command", word));
  }
  return kSuccess;
}

}  // namespace

int run(const std::vector<std::string>& arguments) {
  const auto command = arguments.empty() ? kCommands.end() : std::ranges::find(kCommands, arguments[0], &Command::name);
  const bool known = command != kCommands.end();
  try {
    return known ? command->run({arguments.begin() + 1, arguments.end()}) : run_without_command(arguments);
  } catch (const std::exception& error) {
    const std::string program = known ? fmt::format("redseal {}", command->name) : "redseal";
    const bool wrong_command = dynamic_cast<const UsageError*>(&error) != nullptr;
    std::string message = fmt::format("{}: {}\n", program, io::printable(error.what()));
    if (wrong_command) message += fmt::format("Try '{} --help'.\n", program);
    std::fputs(message.c_str(), stderr);  // Unlike fmt::print, this cannot throw when the disk is full.
    return wrong_command ? kWrongCommand : kFailure;
  }
}

}  // namespace redseal::cli
