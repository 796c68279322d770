#include "io/pdf/graphics.hpp"

#include <algorithm>

namespace redseal::io::pdf {
namespace {

constexpr int kInvisibleText = 3;
constexpr int kClippingText = 4;  // Added to any other mode.
constexpr double kSamePlace = 0.01;

bool paints_plainly(const Object& state) {
  const auto neutral = [&](const char* key, std::initializer_list<std::string_view> names) {
    return !has(state, key) || std::ranges::find(names, name_of(get(state, key))) != names.end();
  };
  return number_of(get(state, "/ca"), 1) >= 1 && neutral("/BM", {"/Normal", "/Compatible"}) &&
         neutral("/SMask", {"/None"}) && neutral("/TR", {"/Identity"}) && neutral("/TR2", {"/Identity", "/Default"});
}

}  // namespace

Object resource(const Content& content, const std::string& category, const Operation& operation) {
  const auto named = content.resources.find(category);
  if (operation.operands.empty() || named == content.resources.end()) return Object::newNull();
  const auto found = named->second.find(operation.operands.front().value);
  return found == named->second.end() ? Object::newNull() : found->second;
}

void Graphics::apply(const Operation& operation, const Content& content) {
  const std::string_view name = operation.name;
  const auto hash = [&] {
    const std::string_view text = content.text;
    return std::hash<std::string_view>()(text.substr(operation.begin, operation.end - operation.begin));
  };
  if (name == "cm") {
    matrix.concat(operation.matrix());
  } else if (name == "g" || name == "rg" || name == "k" || name == "sc" || name == "scn") {
    fill = hash();
  } else if (name == "G" || name == "RG" || name == "K" || name == "SC" || name == "SCN") {
    stroke = hash();
  } else if (name == "w") {
    line_width = operation.number(0);
  } else if (name == "gs") {
    plain = plain && paints_plainly(resource(content, "/ExtGState", operation));
  } else if (name == "Tr") {
    text_mode = cv::saturate_cast<std::uint8_t>(operation.number(0));
    plain = plain && text_mode < kClippingText;
  } else if (name == "BT") {
    line = {};
  } else if (name == "Tm") {
    line = operation.matrix();
  } else if (name == "TL") {
    leading = operation.number(0);
  } else if (name == "Td" || name == "TD") {
    line.translate(operation.number(0), operation.number(1));
    if (name == "TD") leading = -operation.number(1);
  } else if (name == "T*" || name == "'" || name == "\"") {
    line.translate(0, -leading);
  }
}

bool Graphics::text_is_visible() const { return text_mode % kClippingText != kInvisibleText; }

void Path::add(double x, double y, const QPDFMatrix& matrix) {
  cv::Point2d& point = points_.emplace_back();
  matrix.transform(x, y, point.x, point.y);
}

bool Path::extend(const Operation& operation, const QPDFMatrix& matrix) {
  const std::string_view name = operation.name;
  if (empty()) begin_ = operation.begin;
  if (name == "re") {
    for (const double x : {0.0, operation.number(2)}) {
      for (const double y : {0.0, operation.number(3)}) add(operation.number(0) + x, operation.number(1) + y, matrix);
    }
    return true;
  }
  if (name != "m" && name != "l" && name != "c" && name != "v" && name != "y") return false;
  for (std::size_t index = 0; index < operation.operands.size(); index += 2) {
    add(operation.number(index), operation.number(index + 1), matrix);
  }
  return true;
}

cv::Rect2d Path::bounds() const {
  const auto x = std::ranges::minmax(points_, {}, &cv::Point2d::x);
  const auto y = std::ranges::minmax(points_, {}, &cv::Point2d::y);
  return {x.min.x, y.min.y, x.max.x - x.min.x, y.max.y - y.min.y};
}

bool Path::is_upright_box() const {
  const cv::Rect2d box = bounds();
  const auto reaches = [&](cv::Point2d corner) {
    return std::ranges::any_of(points_, [&](cv::Point2d point) { return cv::norm(point - corner) < kSamePlace; });
  };
  return points_.size() <= 5 && reaches(box.tl()) && reaches(box.br()) && reaches({box.x, box.br().y}) &&
         reaches({box.br().x, box.y});
}

}  // namespace redseal::io::pdf
