#include "io/pdf/rewrite.hpp"

#include <algorithm>

namespace redseal::io::pdf {
namespace {

struct Rewritten {
  std::string text;
  Resources resources;
};

class Rewriter {
 public:
  Rewriter(const Drawing& drawing, const Edits& edits, const Target& target)
      : marks_(drawing.marks), edits_(edits), target_(target) {}

  /// `content` draws the marks from `first` to before `after`.
  Rewritten rewrite(const Content& content, std::size_t first, std::size_t after) {
    Rewritten result{"", content.resources};
    std::size_t copied = 0;
    for (std::size_t index = first; index < after; index = marks_[index].content ? marks_[index].after : index + 1) {
      const Mark& mark = marks_[index];
      const std::optional<std::string> substitute = substitute_for(index, content, result.resources["/XObject"]);
      if (!substitute) continue;
      result.text.append(content.text, copied, mark.begin - copied).append(*substitute);
      copied = mark.end;
    }
    result.text.append(content.text, copied);
    if (copied > 0) result.resources = named_in(result.text, std::move(result.resources));
    return result;
  }

  /// A new form in place of the one that this mark draws.
  Object form(std::size_t index, const Object& original) {
    const Mark& mark = marks_[index];
    const bool edited = edits_.touches(index, mark.after);
    if (const auto known = unedited_.find(mark.content.get()); !edited && known != unedited_.end())
      return known->second;
    const Rewritten content = rewrite(*mark.content, index + 1, mark.after);
    Entries dictionary{{"/Resources", target_.resources(content.resources)}, {"/Subtype", Object::newName("/Form")}};
    for (const char* key : {"/Type", "/BBox", "/Matrix", "/Group", "/OC", "/StructParent", "/StructParents"}) {
      dictionary[key] = get(original, key);
    }
    Object made = target_.stream(dictionary, as_bytes(content.text));
    if (!edited) unedited_[mark.content.get()] = made;
    return made;
  }

 private:
  /// What stands in the content's text in place of a mark, if anything does.
  std::optional<std::string> substitute_for(std::size_t index, const Content& content, Entries& xobjects) {
    const Mark& mark = marks_[index];
    if (edits_.removes(index)) {
      // Text operators also move the line, so they stay, with nothing to show.
      return mark.kind != Kind::text ? " " : content.text[mark.begin] == '[' ? "[]" : "()";
    }
    if (const NewImage* image = edits_.replacement(index)) return draw(target_.image(*image), xobjects);
    if (mark.kind == Kind::form && needs_copy(index)) return draw(form(index, mark.object), xobjects);
    return {};
  }

  /// Another file gets only the resources in use, and a form that borrows some may lose them when its page's are
  /// pruned.
  bool needs_copy(std::size_t index) const {
    const auto borrows = [](const Mark& mark) { return mark.content && mark.content->borrows; };
    return !target_.owns(marks_[index].object) || edits_.touches(index, marks_[index].after) ||
           std::any_of(marks_.begin() + index, marks_.begin() + marks_[index].after, borrows);
  }

  static std::string draw(Object made, Entries& xobjects) {
    std::string name = fmt::format("/X{}", made.getObjectID());
    while (!xobjects.emplace(name, made).first->second.isSameObjectAs(made)) name += '_';
    return name + " Do";
  }

  const std::vector<Mark>& marks_;
  const Edits& edits_;
  const Target& target_;
  std::map<const Content*, Object> unedited_;
};

}  // namespace

Edits Edits::keeping_only(const Drawing& drawing, std::span<const std::size_t> marks) {
  Edits edits(drawing);
  std::transform(drawing.marks.begin(), drawing.marks.end(), edits.removed_.begin(), std::mem_fn(&Mark::is_leaf));
  for (const std::size_t mark : marks) {
    std::fill(edits.removed_.begin() + mark, edits.removed_.begin() + drawing.marks[mark].after, false);
  }
  return edits;
}

void Edits::remove(std::size_t mark) {
  std::fill(removed_.begin() + mark, removed_.begin() + drawing_->marks[mark].after, true);
}

bool Edits::removes(std::size_t mark) const {
  bool emptied = false;
  for (std::size_t index = mark; index < drawing_->marks[mark].after; ++index) {
    if (removed_[index]) {
      emptied = true;
    } else if (drawing_->marks[index].is_leaf()) {
      return false;
    }
  }
  return emptied;
}

const NewImage* Edits::replacement(std::size_t mark) const {
  const auto found = images_.find(mark);
  return found == images_.end() ? nullptr : &found->second;
}

bool Edits::touches(std::size_t first, std::size_t after) const {
  return images_.lower_bound(first) != images_.lower_bound(after) ||
         std::any_of(removed_.begin() + first, removed_.begin() + after, std::identity());
}

void Target::keep_in_memory(Object stream, ByteView data) {
  stream.replaceStreamData(std::string(as_text(data)), {}, {});
}

Object Target::adopt(Object object) const {
  if (object.isNull()) return Object::newNull();
  if (object.isIndirect()) return owns(object) ? object : file_.copyForeignObject(object);
  if (object.isDictionary()) return dictionary(entries(object));
  if (!object.isArray()) return object.shallowCopy();
  std::vector<Object> list = items(object);
  for (Object& item : list) item = adopt(item);
  return Object::newArray(list);
}

Object Target::dictionary(const Entries& entries) const {
  Object made = Object::newDictionary();
  for (const auto& [key, value] : entries) made.replaceKey(key, adopt(value));
  return made;
}

Object Target::resources(const Resources& resources) const {
  Object made = Object::newDictionary();
  for (const auto& [category, named] : resources) {
    if (!named.empty()) made.replaceKey(category, dictionary(named));
  }
  return made;
}

Object Target::stream(const Entries& entries, ByteView data) const {
  Object made = file_.newStream();
  made.replaceDict(dictionary(entries));
  store_(made, data);
  return made;
}

Object Target::image(const NewImage& image) const {
  Entries entries = image.dictionary;
  entries["/Type"] = Object::newName("/XObject");
  entries["/Subtype"] = Object::newName("/Image");
  if (image.soft_mask) entries["/SMask"] = this->image(*image.soft_mask);
  return stream(entries, image.data);
}

void write_contents(const Drawing& drawing, const Edits& edits, const Target& target, Object page) {
  const Rewritten content = Rewriter(drawing, edits, target).rewrite(drawing.content, 0, drawing.first_annotation);
  page.replaceKey("/Contents", target.stream({}, as_bytes(content.text)));
  page.replaceKey("/Resources", target.resources(content.resources));
}

Object write_appearance(const Drawing& drawing, const Edits& edits, const Target& target, std::size_t mark) {
  const Object original = appearance_of(drawing.marks[mark].object);
  return Object::newDictionary({{"/N", Rewriter(drawing, edits, target).form(mark, original)}});
}

}  // namespace redseal::io::pdf
