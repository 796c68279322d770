#pragma once

#include <map>
#include <string>

#include "generator/generator.hpp"

namespace redseal::generator {

/// The pages in samples/, by name.
std::map<std::string, Scene> sample_scenes();

}  // namespace redseal::generator
