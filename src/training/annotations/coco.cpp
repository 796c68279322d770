#include <fmt/core.h>

#include <map>

#include "training/annotations/json.hpp"
#include "training/annotations/regions.hpp"
#include "training/annotations/rle.hpp"
#include "training/annotations/words.hpp"

namespace redseal::training {
namespace {

Part run_part(const Json& segmentation) {
  const Json& sides = list_field(segmentation, "size");
  const std::optional<cv::Size> size = sides.size() == 2 ? size_of(sides[1], sides[0]) : std::nullopt;
  const Json& counts = field(segmentation, "counts");
  std::vector<std::int64_t> runs;
  if (counts.is_string()) {
    runs = decompress_runs(text_of(counts));
  } else {
    for (const Json& count : list_field(segmentation, "counts")) runs.push_back(cvRound(number_of(count)));
  }
  return [runs = std::move(runs), size](cv::Size page) {
    if (size != page) throw Error(fmt::format("an RLE is not of its image's size, {} x {}", page.width, page.height));
    return run_region(runs, page);
  };
}

Points pairs_of(const Json& numbers) {
  if (!numbers.is_array() || numbers.size() % 2 != 0) throw Error("its coordinates are not a list of x, y pairs");
  Points points;
  for (std::size_t i = 0; i < numbers.size(); i += 2)
    points.emplace_back(number_of(numbers[i]), number_of(numbers[i + 1]));
  return points;
}

std::vector<Part> parts_of(const Json& object) {
  const Json& segmentation = field(object, "segmentation");
  if (segmentation.is_object()) return {run_part(segmentation)};
  std::vector<Part> parts;
  const auto add_polygon = [&](const Points& corners) {
    if (corners.size() > 2) parts.emplace_back(std::bind_front(polygon_region, corners));
  };
  if (segmentation.is_array() && !segmentation.empty() && segmentation.front().is_number()) {
    add_polygon(pairs_of(segmentation));
  } else if (segmentation.is_array()) {
    for (const Json& polygon : segmentation) add_polygon(pairs_of(polygon));
  }
  if (!parts.empty()) return parts;
  const Points box = pairs_of(list_field(object, "bbox"));
  if (box.size() != 2) throw Error("\"bbox\" is not x, y, width and height");
  return {std::bind_front(box_region, Points{box[0], box[0] + box[1]})};
}

template <class Value>
const Value& look_up(const std::map<std::string, Value>& by_id, const Json& object, const char* key) {
  const std::string id = text_of(field(object, key));
  const auto found = by_id.find(id);
  if (found == by_id.end()) throw Error(fmt::format("its {} \"{}\" is not listed", key, id));
  return found->second;
}

}  // namespace

std::vector<Annotation> read_coco(const std::filesystem::path& file, const Json& root) {
  std::map<std::string, std::string> categories;
  for (const Json& category : list_field(root, "categories"))
    categories[text_of(field(category, "id"))] = text_of(field(category, "name"));

  std::vector<Annotation> pages;
  std::map<std::string, std::size_t> page_by_id;
  for (const Json& image : list_field(root, "images")) {
    const std::string id = text_of(field(image, "id"));
    if (!page_by_id.emplace(id, pages.size()).second) throw Error(fmt::format("two images have the id \"{}\"", id));
    pages.push_back({.file = file,
                     .image = text_of(field(image, "file_name")),
                     .named_as_image = false,
                     .page = page_of(image),
                     .size = size_of(field(image, "width"), field(image, "height"))});
  }

  std::size_t number = 0;
  for (const Json& object : list_field(root, "annotations")) {
    in_file(fmt::format("annotation {}", ++number), [&] {
      const bool ignored = is_one_of(text_of(field(object, "ignore")), {"1", "true"});
      const std::string label = ignored ? "ignore" : look_up(categories, object, "category_id");
      pages[look_up(page_by_id, object, "image_id")].marks.push_back({label, parts_of(object)});
    });
  }
  return pages;
}

}  // namespace redseal::training
