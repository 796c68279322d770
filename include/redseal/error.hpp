#pragma once

#include <stdexcept>

namespace redseal {

/// Bad input, or a failed read or write. what() names the cause in words for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace redseal
