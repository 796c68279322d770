#pragma once

#include <array>
#include <csignal>

#include "redseal/error.hpp"

namespace redseal::cli {

class Interrupted : public Error {
 public:
  using Error::Error;
};

/// While it lives, Ctrl-C and its kin only take note, so that the work can stop in good order. A noted signal takes
/// its usual effect at the end: a shell stops a script only if the program died of it.
class InterruptionGuard {
 public:
  InterruptionGuard();
  InterruptionGuard(const InterruptionGuard&) = delete;
  InterruptionGuard& operator=(const InterruptionGuard&) = delete;
  ~InterruptionGuard();

 private:
  std::array<struct sigaction, 4> before_{};
};

void throw_if_interrupted();

}  // namespace redseal::cli
