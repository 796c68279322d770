#include <fmt/core.h>

#include <map>

#include "io/base64.hpp"
#include "io/mask_image.hpp"
#include "training/annotations/corrections.hpp"
#include "training/annotations/json.hpp"
#include "training/annotations/regions.hpp"
#include "training/annotations/words.hpp"

namespace redseal::training {
namespace {

constexpr double kLoopGap = 0.15;  // A line strip whose ends are closer than this share of its length is an outline.

Points points_of(const Json& shape) {
  Points points;
  for (const Json& point : list_field(shape, "points")) {
    if (!point.is_array() || point.size() != 2) throw Error("a point is not a pair of numbers");
    points.emplace_back(number_of(point[0]), number_of(point[1]));
  }
  if (points.empty()) throw Error("it has no points");
  return points;
}

bool is_loop(const Points& points) {
  double length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) length += cv::norm(points[i] - points[i - 1]);
  return points.size() > 3 && cv::norm(points.back() - points.front()) < kLoopGap * length;
}

std::optional<Shape> named_shape(const std::string& description) {
  for (const Shape shape : {Shape::round, Shape::oval, Shape::rect, Shape::other}) {
    if (folded(description) == name(shape)) return shape;
  }
  return std::nullopt;
}

Part mask_part(io::Bytes png, cv::Point2d origin) {
  return [png = std::move(png), origin](cv::Size page) {
    cv::Mat bitmap;
    cv::extractChannel(io::read_mask_image(png).pixels, bitmap, 0);
    return bitmap_region(bitmap != 0, origin, page);
  };
}

Mark read_shape(const Json& shape) {
  const std::string type = folded(text_of(field(shape, "shape_type")));
  const Points points = points_of(shape);
  Mark mark{text_of(field(shape, "label")), {}, named_shape(text_of(field(shape, "description")))};
  if (type == "rectangle") {
    mark.parts = {std::bind_front(box_region, points)};
  } else if (type == "circle") {
    mark.parts = {std::bind_front(circle_region, points.front(), cv::norm(points.back() - points.front()))};
  } else if (type == "mask") {
    mark.parts = {mask_part(io::from_base64(text_of(field(shape, "mask"))), points.front())};
  } else if (is_one_of(type, {"", "polygon", "rotation", "oriented_rectangle", "quadrilateral", "cuboid"}) ||
             (type == "linestrip" && is_loop(points))) {
    mark.parts = {std::bind_front(polygon_region, points)};
  } else if (type == "points") {
    for (const cv::Point2d& point : points) mark.parts.emplace_back(std::bind_front(stroke_region, Points{point}));
    mark.stroke = true;
  } else if (is_one_of(type, {"point", "line", "linestrip"})) {
    mark.parts = {std::bind_front(stroke_region, points)};
    mark.stroke = true;
  } else {
    throw Error(fmt::format("the shape type \"{}\" is unknown", type));
  }
  return mark;
}

/// Shapes with one label and one group are the pieces of one object.
std::vector<Mark> read_shapes(const Json& shapes) {
  std::vector<Mark> marks;
  std::map<std::pair<std::string, std::string>, std::size_t> groups;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    Mark mark = in_file(fmt::format("shape {}", i + 1), [&] { return read_shape(shapes[i]); });
    const std::string group = text_of(field(shapes[i], "group_id"));
    const bool piece = !group.empty() && !mark.stroke && field(shapes[i], "shape_type") != "rectangle";
    const std::size_t owner =
        piece ? groups.try_emplace({mark.label, group}, marks.size()).first->second : marks.size();
    if (owner == marks.size()) {
      marks.push_back(std::move(mark));
    } else {
      marks[owner].parts.push_back(mark.parts.front());
    }
  }
  return marks;
}

}  // namespace

Annotation read_labelme(const std::filesystem::path& file, const Json& root) {
  if (field(root, "redsealVersion") > kCorrectionsVersion) throw Error("a newer version of redseal wrote this file");
  Annotation annotation{file, text_of(field(root, "imagePath"))};
  annotation.page = page_of(root);
  annotation.size = size_of(field(root, "imageWidth"), field(root, "imageHeight"));
  annotation.marks = read_shapes(list_field(root, "shapes"));
  annotation.checked = field(field(root, "flags"), "checked") == true;
  if (!text_of(field(root, "imageData")).empty()) {
    // Read again when needed, so that a folder of such files need not fit in memory.
    annotation.embedded = [file] { return io::from_base64(text_of(field(read_json(file), "imageData"))); };
  }
  return annotation;
}

}  // namespace redseal::training
