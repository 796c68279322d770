#pragma once

#include <string>
#include <vector>

#include "redseal/train.hpp"
#include "training/fit.hpp"

namespace redseal::training {

struct TestedPage {
  Example example;
  Model model;  ///< The one that earned `score`.
  Score score;
  bool held_out = false;
};

/// One HTML page that needs no other file.
std::string report_page(const Training& training, const Fitted& fitted, const Model& old,
                        std::vector<TestedPage> pages);

}  // namespace redseal::training
