#include "training/annotations/legend.hpp"

#include <fmt/core.h>

#include "training/annotations/json.hpp"
#include "training/annotations/readers.hpp"
#include "training/annotations/words.hpp"

namespace redseal::training {
namespace {

/// {"colors": {"seal": [255, 0, 0]}}, {"colors": {"seal": 1}} or {"1": "seal"}.
Legend read_json_legend(const Json& root) {
  Legend legend;
  if (!root.contains("colors")) {
    for (const auto& entry : root.items()) legend[entry.key()] = text_of(entry.value());
    return legend;
  }
  for (const auto& entry : root["colors"].items()) {
    const Json& value = entry.value();
    legend[value.is_array() ? colour_name(value.at(0), value.at(1), value.at(2)) : text_of(value)] = entry.key();
  }
  return legend;
}

/// Lines such as "seal:255,0,0::".
Legend read_label_map(std::string_view text) {
  Legend legend;
  for (const std::string& line : lines_of(text)) {
    const std::vector<std::string> columns = split(line, ":,");
    if (line.starts_with('#') || columns.size() < 4) continue;
    const auto level = [&](int column) { return cvRound(to_number(columns[column])); };
    legend[colour_name(level(1), level(2), level(3))] = columns[0];
  }
  return legend;
}

}  // namespace

std::string colour_name(int red, int green, int blue) { return fmt::format("#{:02x}{:02x}{:02x}", red, green, blue); }

bool is_legend(const std::filesystem::path& file) {
  return is_one_of(folded(file.filename().string()),
                   {"class_names.txt", "label_names.txt", "labelmap.txt", "class_id_to_name.json",
                    "mask_color_map.json", "mask_grayscale_map.json"});
}

Legend read_legend(const std::filesystem::path& file, std::string_view text) {
  const std::string name = folded(file.filename().string());
  if (name.ends_with(".json")) return read_json_legend(parse_json(text));
  if (name == "labelmap.txt") return read_label_map(text);
  Legend legend;
  for (const auto& [index, label] : read_class_names(file, text)) legend[std::to_string(index)] = label;
  return legend;
}

}  // namespace redseal::training
