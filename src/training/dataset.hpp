#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "redseal/evaluate.hpp"
#include "training/example.hpp"

namespace redseal::training {

struct Dataset {
  std::vector<Example> examples;   ///< By folder as given, then by path and page. May be empty.
  std::vector<std::string> notes;  ///< What the user should know, such as how many images have no annotation.
};

/// Finds the annotated pages in and below `folders`, in every supported format, with their corrections. Reads the
/// annotations but decodes no page. Throws Error, naming the file.
Dataset read_dataset(std::span<const std::filesystem::path> folders, const DataOptions& options = {});
/// The same, but finding no annotated page is an Error.
Dataset require_dataset(std::span<const std::filesystem::path> folders, const DataOptions& options);

/// For messages.
std::string list_folders(std::span<const std::filesystem::path> folders);

}  // namespace redseal::training
