#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <cctype>
#include <charconv>
#include <cmath>
#include <iostream>
#include <set>

namespace redseal::cli {
namespace {

namespace po = boost::program_options;

constexpr unsigned kHelpWidth = 100;

std::vector<po::option> split(const Arguments& arguments, const po::options_description& description) {
  // A guessed prefix would break scripts on the day that another option starts the same way.
  constexpr int kStyle = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(arguments).options(description).style(kStyle).run().options;
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

/// Boost takes the `--json` of `--output --json` as a value.
bool swallowed_option(const po::option& option) {
  const std::string& last = option.original_tokens.back();
  return option.original_tokens.size() > 1 && last.size() > 1 && last[0] == '-' &&
         (last[1] == '-' || std::isalpha(static_cast<unsigned char>(last[1])) != 0);
}

}  // namespace

double parse_number(const std::string& text, double low, double high, bool whole) {
  double number = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number);
  const bool in_range = parsed.ec == std::errc() && parsed.ptr == end && number >= low && number <= high;
  if (!in_range || (whole && number != std::floor(number))) {
    throw UsageError(fmt::format("'{}' is not a {}number from {} to {}", text, whole ? "whole " : "", low, high));
  }
  return number;
}

void CommandLine::flag(std::string name, bool& target, std::string help) {
  const auto set = [&target](const std::string&) { target = true; };
  options_.push_back({heading_, std::move(name), "", std::move(help), set, true});
}

void CommandLine::value(std::string name, std::string placeholder, Store store, std::string help) {
  options_.push_back({heading_, std::move(name), std::move(placeholder), std::move(help), std::move(store), false});
}

void CommandLine::path(std::string name, std::string placeholder, std::filesystem::path& target, std::string help) {
  const auto set = [&target](const std::string& text) { target = text; };
  value(std::move(name), std::move(placeholder), set, std::move(help));
}

void CommandLine::list(std::string name, std::string placeholder, std::vector<std::string>& target, std::string help) {
  const auto add = [&target](const std::string& text) { target.push_back(text); };
  options_.push_back({heading_, std::move(name), std::move(placeholder), std::move(help), add, true});
}

std::optional<Arguments> CommandLine::parse(const Arguments& arguments) const {
  po::options_description description(kHelpWidth);
  for (auto option = options_.begin(); option != options_.end();) {
    const std::string& heading = option->heading;
    po::options_description group(heading, kHelpWidth);
    for (; option != options_.end() && option->heading == heading; ++option) {
      const char* name = option->name.c_str();
      if (option->placeholder.empty()) {
        group.add_options()(name, option->help.c_str());
      } else {
        group.add_options()(name, po::value<std::string>()->value_name(option->placeholder), option->help.c_str());
      }
    }
    if (option == options_.end()) group.add_options()("help,h", "show this help");
    description.add(group);
  }

  const std::vector<po::option> given = split(arguments, description);
  if (std::ranges::count(given, "help", &po::option::string_key) > 0) {
    std::cout << introduction_ << description << "\nExamples:\n" << examples_;
    return std::nullopt;
  }

  Arguments operands;
  std::set<std::string> seen;
  for (const po::option& word : given) {
    const std::string text = word.value.empty() ? "" : word.value.front();
    const std::string& name = word.string_key;
    if (name.empty()) {
      operands.push_back(text);
      continue;
    }
    const Option& option = *std::ranges::find(
        options_, name, [](const Option& known) { return known.name.substr(0, known.name.find(',')); });
    if (!option.placeholder.empty() && (text.empty() || swallowed_option(word))) {
      throw UsageError(fmt::format("--{} needs a value ({})", name, option.placeholder));
    }
    if (!seen.insert(name).second && !option.repeats) throw UsageError(fmt::format("--{} is given twice", name));
    try {
      option.store(text);
    } catch (const Error& error) {
      throw UsageError(fmt::format("--{}: {}", name, error.what()));
    }
  }
  return operands;
}

}  // namespace redseal::cli
