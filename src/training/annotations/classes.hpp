#pragma once

#include <set>
#include <string>
#include <vector>

namespace redseal::training {

enum class Role { seal, ignored, not_seal, other };

/// Which of a folder's classes are seals.
class Classes {
 public:
  /// `chosen` is the user's choice. Without one, the names in `found` decide; if they do not, that is an Error which
  /// lists them. A lone class counts whatever its name, unless another folder is `clearer`: it has a class named as a
  /// seal, so this one's may well be something else.
  Classes(const std::set<std::string>& found, const std::vector<std::string>& chosen, bool clearer);

  Role role(const std::string& label) const;
  /// Whether the user named this class.
  bool is_chosen(const std::string& label) const;
  /// Whether the user named a number or a colour that no annotation has as a class, so a value of the masks.
  bool chooses_values() const { return chooses_values_; }

 private:
  std::set<std::string> seals_;
  bool chosen_;
  bool chooses_values_ = false;
};

/// "seal", "Stamps", "round_seal", "公章".
bool named_as_seal(const std::string& label);

/// "2" or "#ff0000".
bool named_as_value(const std::string& label);

/// For messages: the names in quotes.
std::string list_classes(const std::set<std::string>& names);

}  // namespace redseal::training
