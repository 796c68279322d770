#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "training/annotations/annotation.hpp"

// What the readers of JSON formats share.

namespace redseal::training {

using Json = nlohmann::json;

/// Throws Error, with the line and the cause.
Json parse_json(std::string_view text);
Json read_json(const std::filesystem::path& file);

/// Null where `key` is absent.
const Json& field(const Json& object, const char* key);
/// A list that must be there.
const Json& list_field(const Json& object, const char* key);
/// A string as it is, null as nothing, and anything else as it is written.
std::string text_of(const Json& value);
/// Also one in quotes.
double number_of(const Json& value);
/// Empty for null, and for the 0 or −1 that some tools write when they do not know.
std::optional<cv::Size> size_of(const Json& width, const Json& height);
std::optional<int> page_of(const Json& object);

Annotation read_labelme(const std::filesystem::path& file, const Json& root);
std::vector<Annotation> read_coco(const std::filesystem::path& file, const Json& root);

}  // namespace redseal::training
