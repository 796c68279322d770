#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "redseal/error.hpp"

namespace redseal::cli {

using Arguments = std::vector<std::string>;

constexpr int kSuccess = 0;
constexpr int kFailure = 1;
constexpr int kWrongCommand = 2;

/// The command itself is wrong.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// Throws UsageError unless `text` is a number from `low` to `high`.
double parse_number(const std::string& text, double low, double high, bool whole);

/// The options of one command, and its --help. A name is "output" or, with a short form, "output,o".
class CommandLine {
 public:
  /// Takes an option's value. An Error thrown here becomes a UsageError that names the option.
  using Store = std::function<void(const std::string&)>;

  /// --help prints `introduction`, the options, then `examples`.
  CommandLine(std::string_view introduction, std::string_view examples)
      : introduction_(introduction), examples_(examples) {}

  /// Puts the options that follow under their own heading.
  void heading(std::string text) { heading_ = std::move(text); }

  void flag(std::string name, bool& target, std::string help);
  void value(std::string name, std::string placeholder, Store store, std::string help);
  void path(std::string name, std::string placeholder, std::filesystem::path& target, std::string help);
  /// An option that may be given several times.
  void list(std::string name, std::string placeholder, std::vector<std::string>& target, std::string help);

  /// `Number` is an arithmetic type, or std::optional<double>.
  template <class Number>
  void number(const std::string& name, const std::string& placeholder, Number& target, double low, double high,
              const std::string& help) {
    const auto store = [&target, low, high](const std::string& text) {
      target = static_cast<Number>(parse_number(text, low, high, std::is_integral_v<Number>));
    };
    value(name, placeholder, store, help);
  }

  /// Stores the options and returns the other arguments. Returns nothing once it has printed the help.
  std::optional<Arguments> parse(const Arguments& arguments) const;

 private:
  struct Option {
    std::string heading;
    std::string name;
    std::string placeholder;  ///< Empty for a flag.
    std::string help;
    Store store;
    bool repeats = false;
  };

  std::string introduction_;
  std::string examples_;
  std::string heading_ = "Options";
  std::vector<Option> options_;
};

}  // namespace redseal::cli
