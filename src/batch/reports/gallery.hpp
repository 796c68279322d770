#pragma once

#include <filesystem>
#include <string>

#include "batch/result.hpp"

namespace redseal::batch {

// The gallery is one HTML file: its start, an entry for each document, and its end. The entries are data, of which
// gallery.js shows a screenful at a time.

std::string gallery_start();
/// `real_folder` is where the gallery will be, absolute and without links.
std::string gallery_entry(const Result& result, const Findings& findings, const std::filesystem::path& real_folder);
std::string gallery_end();

}  // namespace redseal::batch
