#pragma once

#include <filesystem>
#include <string>

#include "generator/generator.hpp"

namespace redseal::generator {

/// Renders the scene into `folder`: images/NAME.jpg with LabelMe boxes in images/NAME.json, masks/NAME.png, and for
/// each seal layers/NAME-1.png…, which holds its box of the unsealed page beside the seal on white.
void write_page(const std::filesystem::path& folder, const std::string& name, Scene scene);

}  // namespace redseal::generator
