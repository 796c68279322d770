#include "training/annotations/json.hpp"

#include <fmt/core.h>

#include "training/annotations/readers.hpp"
#include "training/annotations/words.hpp"

namespace redseal::training {

Json parse_json(std::string_view text) {
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw Error(fmt::format("damaged JSON: {}", message.substr(message.find(' ') + 1)));
  }
}

Json read_json(const std::filesystem::path& file) { return parse_json(io::as_text(io::read_file(file))); }

const Json& field(const Json& object, const char* key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found == object.end() ? kNull : *found;
}

const Json& list_field(const Json& object, const char* key) {
  const Json& list = field(object, key);
  if (!list.is_array()) throw Error(fmt::format("\"{}\" is missing or is not a list", key));
  return list;
}

std::string text_of(const Json& value) {
  if (value.is_structured())
    throw Error(fmt::format("found an {} where a name or a number belongs", value.type_name()));
  if (value.is_null()) return {};
  if (value.is_number()) return fmt::format("{}", value.get<double>());
  return value.is_string() ? value.get<std::string>() : value.dump();
}

double number_of(const Json& value) { return value.is_number() ? value.get<double>() : to_number(text_of(value)); }

std::optional<cv::Size> size_of(const Json& width, const Json& height) {
  if (width.is_null() || height.is_null()) return std::nullopt;
  const cv::Size size = cv::Size2d(number_of(width), number_of(height));
  return size.empty() ? std::nullopt : std::optional(size);
}

std::optional<int> page_of(const Json& object) {
  const Json& page = field(object, "page");
  return page.is_null() ? std::nullopt : std::optional(cvRound(number_of(page)));
}

std::vector<Annotation> read_json_annotations(const std::filesystem::path& file, std::string_view text) {
  const Json root = parse_json(text);
  if (root.contains("shapes")) return {read_labelme(file, root)};
  if (root.contains("images") && root.contains("annotations") && root.contains("categories"))
    return read_coco(file, root);
  return {};
}

}  // namespace redseal::training
