#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace redseal::training {

/// Trimmed and in lower case, for comparing names as people type them.
std::string folded(std::string_view text);

/// The non-empty stretches between any of `separators`.
std::vector<std::string> split(std::string_view text, std::string_view separators);

/// Trimmed lines, without a byte-order mark. Blank ones stay, so that line numbers hold.
std::vector<std::string> lines_of(std::string_view text);

/// Throws Error unless all of `text` is one finite number.
double to_number(std::string_view text);

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace redseal::training
