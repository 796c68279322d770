#include "io/pdf/clean/annotations.hpp"

#include "io/pdf/drawing.hpp"

namespace redseal::io::pdf {
namespace {

constexpr int kDeepestField = 64;

/// Replaces the list rather than changing it, since pages may share one.
template <class Predicate>
void remove_from(Object owner, const std::string& key, Predicate goes) {
  std::vector<Object> list = items(get(owner, key));
  if (std::erase_if(list, goes) > 0) owner.replaceKey(key, Object::newArray(list));
}

class Signatures {
 public:
  explicit Signatures(const ObjectSet& erased) : erased_(erased) {}

  /// Also notes the signature, if the field has one.
  bool is_signed(const Object& field) {
    if (name_of(inherited(field, "/FT")) != "/Sig") return false;
    const Object value = inherited(field, "/V");
    if (Object(value).isDictionary()) note(value);
    return Object(value).isDictionary();
  }

  void note(const Object& signature) {
    found_.emplace(get(signature, "/ByteRange").unparseResolved() + signature.getObjGen().unparse(), signature);
  }

  /// Drops the signed and the erased fields under `owner`.
  void prune(const Object& owner, const std::string& key, int depth) {
    remove_from(owner, key, [&](const Object& field) {
      if (is_signed(field) || erased_.contains(field.getObjGen())) return true;
      if (items(get(field, "/Kids")).empty() || depth == kDeepestField) return false;
      if (field.isIndirect() && !visited_.insert(field.getObjGen()).second) return false;
      prune(field, "/Kids", depth + 1);
      return items(get(field, "/Kids")).empty();
    });
  }

  /// An electronic signature may hold the seal's picture, so nothing may lead to it any more.
  int destroy(QPDF& file) const {
    for (const auto& [name, signature] : found_) {
      if (signature.isIndirect()) file.replaceObject(signature.getObjGen(), Object::newNull());
    }
    return static_cast<int>(found_.size());
  }

 private:
  const ObjectSet& erased_;
  ObjectSet visited_;
  Entries found_;
};

void turn_into_stamp(Object widget) {
  for (const char* key :
       {"/FT", "/V", "/T", "/TU", "/Ff", "/Parent", "/Lock", "/SV", "/DA", "/DR", "/MK", "/AA", "/H"}) {
    widget.removeKey(key);
  }
  widget.replaceKey("/Subtype", Object::newName("/Stamp"));
}

}  // namespace

void remove_annotation(const Object& page, const Object& annotation) {
  remove_from(page, "/Annots", [&](const Object& other) {
    return other.isSameObjectAs(annotation) || other.isSameObjectAs(get(annotation, "/Popup"));
  });
}

int remove_signatures(QPDF& file, const ObjectSet& erased) {
  Signatures signatures(erased);
  const Object catalogue = file.getRoot();
  const Object form = get(catalogue, "/AcroForm");
  signatures.prune(form, "/Fields", 0);
  for (const Object& page : file.getAllPages()) {
    remove_from(page, "/Annots", [&](const Object& widget) {
      if (!signatures.is_signed(widget)) return false;
      turn_into_stamp(widget);
      return rect_of(get(widget, "/Rect")).empty() || appearance_of(widget).isNull();
    });
  }
  for (const auto& permission : entries(get(catalogue, "/Perms"))) signatures.note(permission.second);
  erase(form, "/SigFlags");
  erase(catalogue, "/Perms");
  erase(catalogue, "/DSS");
  return signatures.destroy(file);
}

}  // namespace redseal::io::pdf
