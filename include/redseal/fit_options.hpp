#pragma once

#include <cstdint>
#include <optional>

#include "redseal/learner.hpp"
#include "redseal/model.hpp"

namespace redseal {

struct FitOptions {
  std::optional<Model> from;  ///< Fine-tune this model. Without it, start from nothing.
  /// Each of these, when unset, takes the value that suits each perceptron.
  std::optional<Form> form;
  std::optional<Variant> variant;
  std::optional<double> rate;
  std::optional<int> epochs;
  std::uint64_t seed = 1;
  bool complete = false;  ///< Every seal is labelled, so even what looks just like one is learned as none.
  /// Also learn from this many scaled, turned, relit and faded copies of each page in a folder of under 200.
  /// When unset, only a small set that is learned from scratch gets any.
  std::optional<int> variations;
  /// Divides the odds of a seal with no certain one beside it, which trades faint ones for fewer false alarms. When
  /// unset, 1 or as `from`.
  std::optional<double> caution;
};

}  // namespace redseal
