#include "io/pdf/objects.hpp"

#include <algorithm>
#include <opencv2/core.hpp>

namespace redseal::io::pdf {
namespace {

constexpr int kMostAncestors = 64;  // Ends a loop of parents.
constexpr std::size_t kMostDecodedBytes = std::size_t{256} << 20;

/// qpdf only warns of deflated data that ends early.
bool warned_of_early_end(QPDF& file) {
  return std::ranges::any_of(file.getWarnings(), [](const QPDFExc& warning) {
    return warning.getMessageDetail().starts_with("input stream is complete");
  });
}

}  // namespace

Object get(Object owner, const std::string& key) {
  if (owner.isStream()) owner = owner.getDict();
  return owner.isDictionary() ? owner.getKey(key) : Object::newNull();
}

Object inherited(Object node, const std::string& key) {
  for (int level = 0; level < kMostAncestors && node.isDictionary() && !has(node, key); ++level) {
    node = get(node, "/Parent");
  }
  return get(node, key);
}

bool has(const Object& owner, const std::string& key) { return !get(owner, key).isNull(); }

Entries entries(Object owner) {
  if (owner.isStream()) owner = owner.getDict();
  return owner.isDictionary() ? owner.getDictAsMap() : Entries{};
}

std::vector<Object> items(Object list) {
  if (list.isArray()) return list.getArrayAsVector();
  return list.isNull() ? std::vector<Object>{} : std::vector{list};
}

void erase(Object owner, const std::string& key) {
  if (owner.isDictionary()) owner.removeKey(key);
}

std::string name_of(Object object) { return object.isName() ? object.getName() : ""; }

double number_of(Object object, double fallback) { return object.isNumber() ? object.getNumericValue() : fallback; }

cv::Rect2d rect_of(Object array) {
  if (!array.isRectangle()) return {};
  const Object::Rectangle box = array.getArrayAsRectangle();
  return {cv::Point2d(box.llx, box.lly), cv::Point2d(box.urx, box.ury)};
}

QPDFMatrix matrix_of(Object array) { return array.isMatrix() ? QPDFMatrix(array.getArrayAsMatrix()) : QPDFMatrix(); }

cv::Rect2d transformed(const QPDFMatrix& matrix, const cv::Rect2d& box) {
  const Object::Rectangle moved = matrix.transformRectangle({box.x, box.y, box.br().x, box.br().y});
  return {moved.llx, moved.lly, moved.urx - moved.llx, moved.ury - moved.lly};
}

QPDFMatrix operator*(QPDFMatrix outer, const QPDFMatrix& inner) {
  outer.concat(inner);
  return outer;
}

QPDFMatrix inverse(const QPDFMatrix& matrix) {
  const cv::Matx33d m = cv::Matx33d(matrix.a, matrix.b, 0, matrix.c, matrix.d, 0, matrix.e, matrix.f, 1).inv();
  return {m(0, 0), m(0, 1), m(1, 0), m(1, 1), m(2, 0), m(2, 1)};
}

bool decode(Object stream, const std::function<void(ByteView)>& take) {
  QPDF& file = *stream.getOwningQPDF();
  file.getWarnings();
  bool any = false;
  Sink sink([&](ByteView piece) {
    any = any || !piece.empty();
    take(piece);
  });
  bool filtered = false;
  if (!stream.pipeStreamData(&sink, &filtered, 0, qpdf_dl_specialized) || !filtered) {
    fail_damaged(Format::pdf, "part of the page cannot be unpacked");
  }
  return !any || !warned_of_early_end(file);
}

std::string decoded(const Object& stream) {
  std::string data;
  const bool whole = decode(stream, [&](ByteView piece) {
    if (data.size() + piece.size() > kMostDecodedBytes) throw Error("too long");
    data += as_text(piece);
  });
  if (!whole) fail_damaged(Format::pdf, "part of the page is cut short");
  return data;
}

}  // namespace redseal::io::pdf
