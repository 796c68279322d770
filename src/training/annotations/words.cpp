#include "training/annotations/words.hpp"

#include <charconv>
#include <cmath>

#include "io/text.hpp"
#include "redseal/error.hpp"

namespace redseal::training {
using io::trimmed;

std::string folded(std::string_view text) {
  std::string result(trimmed(text));
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return result;
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, start);
    pieces.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::vector<std::string> lines_of(std::string_view text) {
  text = io::without_byte_order_mark(text);
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.emplace_back(trimmed(text.substr(0, end)));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  return lines;
}

double to_number(std::string_view text) {
  constexpr std::size_t kLongestQuote = 40;
  text = trimmed(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number))
    throw Error("\"" + std::string(text.substr(0, kLongestQuote)) + "\" is not a number");
  return number;
}

}  // namespace redseal::training
