#pragma once

#include <string>
#include <vector>

#include "batch/inputs.hpp"

namespace redseal::batch {

/// Mirrors the inputs' tree, from the deepest folder that holds them all.
class Names {
 public:
  explicit Names(const std::vector<Input>& inputs);

  /// A relative path in valid UTF-8, without `..`, with room for a suffix. It ends with the input's whole name, so
  /// a.jpg and a.png differ.
  std::string stem(const Input& input) const;

 private:
  std::string root_;
};

}  // namespace redseal::batch
