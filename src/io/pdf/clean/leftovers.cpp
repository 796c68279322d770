#include "io/pdf/clean/leftovers.hpp"

#include "io/pdf/drawing.hpp"

namespace redseal::io::pdf {
namespace {

/// The objects that pages need.
class Needs {
 public:
  void add_page(const Object& page) {
    for (const Object& annotation : items(get(page, "/Annots"))) {
      needed_.insert(annotation.getObjGen());
      add_reachable(get(annotation, "/AP"));
    }
    try {
      const Drawing drawing = guarded([&] { return read_drawing(page, Detail::images); });
      add_content(drawing.content);
      for (const Mark& mark : drawing.marks) {
        if (mark.content) add_content(*mark.content);
      }
    } catch (const Error&) {  // A damaged page keeps all that it might use.
      add_reachable(inherited(page, "/Resources"));
    }
  }

  bool contains(QPDFObjGen object) const { return needed_.contains(object) || reached_.contains(object); }

 private:
  void add_content(const Content& content) {
    for (const auto& [category, named] : content.resources) {
      for (const auto& [name, resource] : named) {
        // A form has a mark, and so a content, of its own.
        if (name_of(get(resource, "/Subtype")) == "/Form") {
          needed_.insert(resource.getObjGen());
        } else {
          add_reachable(resource);
        }
      }
    }
  }

  void add_reachable(const Object& start) {
    std::vector<Object> waiting{start};
    while (!waiting.empty()) {
      Object object = waiting.back();
      waiting.pop_back();
      if (object.isIndirect() && !reached_.insert(object.getObjGen()).second) continue;
      for (const auto& entry : entries(object)) waiting.push_back(entry.second);
      if (!object.isArray()) continue;
      for (const Object& item : items(object)) waiting.push_back(item);
    }
  }

  ObjectSet needed_;
  ObjectSet reached_;  ///< With all that they refer to.
};

bool holds_preview(Object metadata) {
  try {
    return metadata.isStream() && decoded(metadata).find("xmpGImg:image") != std::string::npos;
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

void remove_leftovers(QPDF& file, const ObjectSet& retired) {
  const Object catalogue = file.getRoot();
  erase(catalogue, "/PieceInfo");
  if (holds_preview(get(catalogue, "/Metadata"))) erase(catalogue, "/Metadata");
  Needs needs;
  for (const Object& page : file.getAllPages()) needs.add_page(page);
  for (const QPDFObjGen& object : retired) {
    if (object.isIndirect() && !needs.contains(object)) file.replaceObject(object, Object::newNull());
  }
}

}  // namespace redseal::io::pdf
