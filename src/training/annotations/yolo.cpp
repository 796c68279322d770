#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "training/annotations/readers.hpp"
#include "training/annotations/regions.hpp"
#include "training/annotations/words.hpp"

namespace redseal::training {
namespace {

constexpr std::size_t kBoxColumns = 5;
constexpr double kOvershoot = 0.5;  // Shapes may reach this share past the image. Farther, the numbers are pixels.

bool holds_shape(const std::string& line) { return !line.empty() && !line.starts_with('#'); }

/// A last, unpaired number is a detector's confidence.
Points fractions_of(const std::vector<std::string>& columns) {
  Points points;
  for (std::size_t i = 1; i + 1 < columns.size(); i += 2) {
    const cv::Point2d point{to_number(columns[i]), to_number(columns[i + 1])};
    if (std::min(point.x, point.y) < -kOvershoot || std::max(point.x, point.y) > 1 + kOvershoot)
      throw Error("YOLO coordinates are fractions of the image's size, from 0 to 1");
    points.push_back(point);
  }
  return points;
}

Mark read_row(const std::string& line, const ClassNames& names) {
  const std::vector<std::string> columns = split(line, " \t");
  if (columns.size() < kBoxColumns) throw Error("expected a class and at least four numbers, with spaces between them");
  const double id = to_number(columns[0]);
  if (id < 0 || id != cvRound(id)) throw Error(fmt::format("the class {} is not a whole number", columns[0]));
  const auto name = names.find(cvRound(id));

  Points fractions = fractions_of(columns);
  const bool box = fractions.size() == 2;
  if (box) fractions = {fractions[0] - fractions[1] / 2, fractions[0] + fractions[1] / 2};
  const auto draw = [fractions, box](cv::Size page) {
    Points points = fractions;
    for (cv::Point2d& point : points) point = {point.x * page.width, point.y * page.height};
    return box ? box_region(points, page) : polygon_region(points, page);
  };
  return {name == names.end() ? std::to_string(cvRound(id)) : name->second, {draw}};
}

}  // namespace

bool starts_as_yolo(std::string_view text) {
  const std::vector<std::string> lines = lines_of(text);
  const auto first = std::ranges::find_if(lines, holds_shape);
  return first != lines.end() && split(*first, " \t,;").size() >= kBoxColumns &&
         first->find_first_not_of("0123456789.eE+- \t,;") == std::string::npos;
}

Annotation read_yolo(const std::filesystem::path& file, std::string_view text, const ClassNames& names) {
  Annotation annotation{file};
  std::size_t number = 0;
  for (const std::string& line : lines_of(text)) {
    ++number;
    if (!holds_shape(line)) continue;
    annotation.marks.push_back(in_file(fmt::format("line {}", number), [&] { return read_row(line, names); }));
  }
  return annotation;
}

ClassNames read_class_names(const std::filesystem::path& file, std::string_view text) {
  ClassNames names;
  const auto append = [&](const std::string& name) { names.emplace(static_cast<int>(names.size()), name); };
  if (!is_one_of(folded(file.extension().string()), {".yaml", ".yml"})) {
    for (const std::string& line : lines_of(text)) {
      if (!line.empty()) append(line);
    }
    return names;
  }
  const YAML::Node root = YAML::Load(std::string(text));
  if (!root.IsMap() || !root["names"]) return names;
  if (root["names"].IsMap()) return root["names"].as<ClassNames>();
  for (const YAML::Node& name : root["names"]) append(name.as<std::string>());
  return names;
}

}  // namespace redseal::training
