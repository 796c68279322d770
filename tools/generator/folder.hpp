#pragma once

#include <filesystem>
#include <string>

#include "generator/generator.hpp"

namespace redseal::generator {

/// Renders the scene into `folder`: images/NAME.jpg with LabelMe boxes in images/NAME.json, and masks/NAME.png.
/// Layout::english adds words/NAME.tsv: left, top, right, bottom and text. `with_layers` adds layers/NAME-1.png…, one
/// for each seal: its box of the unsealed page beside the seal on white.
void write_page(const std::filesystem::path& folder, const std::string& name, Scene scene, bool with_layers = false);

}  // namespace redseal::generator
