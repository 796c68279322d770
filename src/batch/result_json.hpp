#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "batch/result.hpp"

namespace redseal::batch {

/// One line without its end, for the journal and between processes. Nothing is lost, also of names that are not UTF-8.
std::string encode(const Result& result);

/// Empty if the text is damaged, or names a file outside the output folder.
std::optional<Result> decode(std::string_view text);

/// What users get: a line for each page, with paths that begin with `output_folder`.
std::string json_lines(const Result& result, const std::filesystem::path& output_folder);

}  // namespace redseal::batch
