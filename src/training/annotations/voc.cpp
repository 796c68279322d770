#include <fmt/core.h>

#include <pugixml.hpp>

#include "training/annotations/readers.hpp"
#include "training/annotations/regions.hpp"
#include "training/annotations/words.hpp"

namespace redseal::training {
namespace {

double number_in(const pugi::xml_node& parent, const char* name) {
  return in_file(fmt::format("<{}>", name), [&] { return to_number(parent.child_value(name)); });
}

Mark read_object(const pugi::xml_node& object) {
  const pugi::xml_node box = object.child("bndbox");
  if (!box) throw Error("it has no <bndbox>");
  const Points corners{{number_in(box, "xmin"), number_in(box, "ymin")},
                       {number_in(box, "xmax"), number_in(box, "ymax")}};
  return {object.child_value("name"), {std::bind_front(box_region, corners)}};
}

}  // namespace

std::optional<Annotation> read_voc(const std::filesystem::path& file, std::string_view text) {
  pugi::xml_document document;
  const auto parsed = document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata);
  if (!parsed) throw Error(fmt::format("damaged XML at byte {}: {}", parsed.offset, parsed.description()));
  const pugi::xml_node root = document.child("annotation");
  if (!root) return std::nullopt;

  Annotation annotation{file, root.child_value("filename")};
  if (!root.child("page").text().empty()) annotation.page = cvRound(number_in(root, "page"));
  const pugi::xml_node sides = root.child("size");
  const cv::Size size(sides.child("width").text().as_int(), sides.child("height").text().as_int());
  if (!size.empty()) annotation.size = size;
  for (const pugi::xml_node& object : root.children("object")) {
    const std::string place = fmt::format("object {}", annotation.marks.size() + 1);
    annotation.marks.push_back(in_file(place, [&] { return read_object(object); }));
  }
  return annotation;
}

}  // namespace redseal::training
