#pragma once

#include "redseal/model.hpp"

namespace redseal::studio {

/// The number tells which model a result came from. The starting model is 0, and each training takes the next.
struct NumberedModel {
  Model model;
  int number = 0;
};

}  // namespace redseal::studio
