#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "training/annotations/annotation.hpp"

// Each reader takes the text of `file`. Their errors name the cause but not the file.

namespace redseal::training {

/// LabelMe or X-AnyLabeling (one page), or COCO (many). Nothing for JSON of another kind.
std::vector<Annotation> read_json_annotations(const std::filesystem::path& file, std::string_view text);

/// Pascal VOC. Nothing for XML of another kind.
std::optional<Annotation> read_voc(const std::filesystem::path& file, std::string_view text);

using ClassNames = std::map<int, std::string>;

/// Whether the first line that is not blank or a comment is a row of numbers.
bool starts_as_yolo(std::string_view text);
/// Boxes and polygons. A class without a name goes by its number.
Annotation read_yolo(const std::filesystem::path& file, std::string_view text, const ClassNames& names);
/// From a YAML file's `names`, or from a list with one name on each line.
ClassNames read_class_names(const std::filesystem::path& file, std::string_view text);

}  // namespace redseal::training
