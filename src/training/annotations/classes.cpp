#include "training/annotations/classes.hpp"

#include <fmt/format.h>

#include <array>
#include <optional>

#include "redseal/error.hpp"
#include "training/annotations/words.hpp"

namespace redseal::training {
namespace {

std::vector<std::string> words_of(const std::string& label) { return split(folded(label), " _-./0123456789"); }

bool is_seal_word(const std::string& word) {
  return is_one_of(word,
                   {"seal", "seals", "stamp", "stamps", "chop", "hanko", "stempel", "印", "印影", "印鉴", "印鑑"}) ||
         (word.ends_with("章") && !is_one_of(word, {"徽章", "文章", "奖章", "勋章"}));
}

/// The role of a name that means the same in every folder.
std::optional<Role> reserved_role(const std::string& label) {
  const std::vector<std::string> words = words_of(label);
  if (words.empty()) return std::nullopt;
  if (is_one_of(words.front(), {"ignore", "ignored", "void", "忽略"})) return Role::ignored;
  if (is_one_of(words.front(), {"not", "no", "non", "without"}) &&
      (is_seal_word(words.back()) || words.back() == "ink"))
    return Role::not_seal;
  const auto negates = [&](const char* prefix) { return words.front().starts_with(prefix); };
  if (std::ranges::any_of(std::array{"非", "无", "無", "不是"}, negates) && is_seal_word(words.back()))
    return Role::not_seal;
  if (is_one_of(words.front(), {"background", "背景"})) return Role::other;
  return std::nullopt;
}

/// "companySeal" and "stamp (faint)" may be seals, so they must not pass for negatives unasked.
bool mentions_seal(const std::string& label) {
  const auto holds = [&](const char* word) { return label.find(word) != std::string::npos; };
  return holds("seal") || holds("stamp") || holds("章") || std::ranges::any_of(words_of(label), is_seal_word);
}

}  // namespace

bool named_as_seal(const std::string& label) {
  std::vector<std::string> words = words_of(label);
  std::erase_if(words, [](const std::string& word) {
    return is_one_of(word, {"round", "circle", "oval", "ellipse", "square", "rect", "rectangle", "red", "blue", "ink"});
  });
  return !reserved_role(label) && !words.empty() && is_seal_word(words.back());
}

bool named_as_value(const std::string& label) {
  return label.starts_with('#') || label.find_first_not_of("0123456789") == std::string::npos;
}

std::string list_classes(const std::set<std::string>& names) {
  return names.empty() ? "none" : fmt::format("\"{}\"", fmt::join(names, "\", \""));
}

Classes::Classes(const std::set<std::string>& found, const std::vector<std::string>& chosen, bool clearer)
    : chosen_(!chosen.empty()) {
  for (const std::string& label : chosen) {
    seals_.insert(folded(label));
    chooses_values_ = chooses_values_ || (named_as_value(label) && !found.contains(label));
  }
  if (chosen_) return;

  std::set<std::string> others;
  for (const std::string& label : found) {
    if (!reserved_role(label)) (named_as_seal(label) ? seals_ : others).insert(folded(label));
  }
  if (others.empty()) return;
  // A bare number, as YOLO's classes are without a list of names, may be anything.
  if (seals_.empty() && others.size() == 1 && (!clearer || named_as_value(*others.begin()))) {
    seals_ = others;
  } else if (seals_.empty() || std::ranges::any_of(others, mentions_seal) ||
             std::ranges::any_of(others, named_as_value)) {
    throw Error(fmt::format("say with --label which classes are seals; found {}", list_classes(found)));
  }
}

Role Classes::role(const std::string& label) const {
  return seals_.contains(folded(label)) ? Role::seal : reserved_role(label).value_or(Role::other);
}

bool Classes::is_chosen(const std::string& label) const { return chosen_ && role(label) == Role::seal; }

}  // namespace redseal::training
