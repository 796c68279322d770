#include "io/pdf/drawing.hpp"

#include <algorithm>

#include "io/pdf/graphics.hpp"
#include "io/pdf/image_format.hpp"

namespace redseal::io::pdf {
namespace {

// Forms that draw each other can make a small file endless.
constexpr std::size_t kDeepestForm = 32;
constexpr std::size_t kMostMarks = 1'000'000;

cv::Rect2d grown(const cv::Rect2d& box, double margin) {
  return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

/// Follows the contents of a page, and of the forms and annotations on it.
class Reader {
 public:
  Reader(Drawing& drawing, Detail detail) : drawing_(drawing), marks_(drawing.marks), detail_(detail) {}

  void read_page() {
    Object contents = get(drawing_.page, "/Contents");
    if (contents.isNull() && contents.isIndirect()) fail_damaged(Format::pdf, "the page's contents are missing");
    scopes_ = {inherited(drawing_.page, "/Resources")};
    drawing_.content = read_content(items(contents), scopes_);
    follow(drawing_.content, {});
    drawing_.first_annotation = marks_.size();
    for (const Object& annotation : items(get(drawing_.page, "/Annots"))) add_annotation(annotation);
  }

 private:
  /// What lasts from a `q` to its `Q`.
  struct Level {
    Graphics graphics;
    std::vector<std::size_t> settings;
  };

  void follow(const Content& content, const Graphics& start) {
    std::vector<Level> levels{{start, {}}};
    Path path;
    bool clips = false;
    for_each_operation(content.text, [&](const Operation& operation) {
      const std::string_view name = operation.name;
      Graphics& graphics = levels.back().graphics;
      if (path.extend(operation, graphics.matrix)) return;
      graphics.apply(operation, content);
      if (name == "q") {
        levels.push_back({graphics, {}});
      } else if (name == "Q") {
        if (levels.size() > 1) leave(levels);
      } else if (name == "W" || name == "W*") {
        clips = true;
      } else if (ends_path(name)) {
        if (!path.empty()) add_path(operation, path, clips, levels.back());
        path = {};
        clips = false;
      } else {
        add_other(operation, content, levels.back());
      }
    });
    while (!levels.empty()) leave(levels);
  }

  static bool ends_path(std::string_view name) {
    if (name.ends_with('*')) name.remove_suffix(1);
    return name.size() == 1 && std::string_view("SsfFBbn").find(name) != std::string_view::npos;
  }

  void leave(std::vector<Level>& levels) {
    for (const std::size_t setting : levels.back().settings) marks_[setting].after = marks_.size();
    levels.pop_back();
  }

  Mark& add(Kind kind, std::size_t begin, std::size_t end, const cv::Rect2d& bounds) {
    if (marks_.size() == kMostMarks) throw Error("the page has too many objects");
    Mark& mark = marks_.emplace_back();
    mark.kind = kind;
    mark.after = marks_.size();
    mark.begin = begin;
    mark.end = end;
    mark.bounds = bounds;
    return mark;
  }

  void add_vector(Kind kind, std::size_t begin, std::size_t end, const cv::Rect2d& bounds, std::size_t paint) {
    if (detail_ == Detail::images && !marks_.empty() && marks_.back().kind <= Kind::text) return;
    add(kind, begin, end, bounds).paint = paint;
  }

  void add_path(const Operation& operation, const Path& path, bool clips, Level& level) {
    Graphics& graphics = level.graphics;
    const char painter = operation.name.front();
    const bool fills = painter != 'n' && painter != 'S' && painter != 's';
    const bool strokes = painter != 'n' && painter != 'f' && painter != 'F';
    if (fills || strokes) {
      // Also gives an upright hairline some area.
      const double margin =
          0.1 + (strokes ? graphics.line_width * std::hypot(graphics.matrix.a, graphics.matrix.b) / 2 : 0);
      add_vector(Kind::path, path.begin(), operation.end, grown(path.bounds(), margin) & graphics.clip,
                 (fills ? graphics.fill : 0) + (strokes ? graphics.stroke : 0));
    } else if (clips) {
      add_setting(path.begin(), operation.end, {}, level);
    }
    if (!clips) return;
    graphics.clip &= path.bounds();
    graphics.plain = graphics.plain && path.is_upright_box();
  }

  void add_other(const Operation& operation, const Content& content, Level& level) {
    const std::string_view name = operation.name;
    const Graphics& graphics = level.graphics;
    if (operation.operands.empty()) return;
    if (name == "Tj" || name == "TJ" || name == "'" || name == "\"") {
      if (!graphics.text_is_visible()) return;
      const Operand& first = name == "TJ" ? operation.operands.front() : operation.operands.back();
      add_vector(Kind::text, first.begin, operation.operands.back().end,
                 transformed(graphics.matrix * graphics.line, {}), graphics.fill + 1);
    } else if (name == "sh") {
      add_vector(Kind::path, operation.begin, operation.end, graphics.clip, 0);
    } else if (name == "BI") {
      add_image(operation, graphics).pixels = {inline_side(operation, "/W", "/Width"),
                                               inline_side(operation, "/H", "/Height")};
    } else if (name == "Do") {
      add_xobject(operation, resource(content, "/XObject", operation), graphics);
    } else if (name == "gs") {
      const Object state = resource(content, "/ExtGState", operation);
      if (const Object mask = get(get(state, "/SMask"), "/G"); has(mask, "/BBox"))
        add_setting(operation.begin, operation.end, mask, level);
    } else if (name == "scn" || name == "SCN") {
      const Object pattern = resource(content, "/Pattern", operation);
      if (has(pattern, "/BBox")) add_setting(operation.begin, operation.end, pattern, level);
    }
  }

  void add_setting(std::size_t begin, std::size_t end, const Object& object, Level& level) {
    if (detail_ != Detail::all) return;
    level.settings.push_back(marks_.size());
    add(Kind::setting, begin, end, {}).object = object;
  }

  static int inline_side(const Operation& image, std::string_view brief, std::string_view key) {
    const auto found = std::ranges::find_if(
        image.operands, [&](const Operand& operand) { return operand.value == brief || operand.value == key; });
    return cv::saturate_cast<int>(image.number(found - image.operands.begin() + 1));
  }

  Mark& add_image(const Operation& operation, const Graphics& graphics) {
    Mark& mark =
        add(Kind::image, operation.begin, operation.end, transformed(graphics.matrix, {0, 0, 1, 1}) & graphics.clip);
    mark.plain = graphics.plain;
    mark.matrix = graphics.matrix;
    return mark;
  }

  void add_xobject(const Operation& operation, Object object, const Graphics& graphics) {
    if (object.isIndirect() && !object.isStream())
      fail_damaged(Format::pdf, "an image or a form on the page is missing");
    const std::string subtype = name_of(get(object, "/Subtype"));
    if (!object.isStream()) return;
    if (subtype == "/Image") {
      Mark& mark = add_image(operation, graphics);
      mark.object = object;
      for (const Object& layer : layers_of(object)) {
        const cv::Size size = image_size(layer);
        mark.pixels = {std::max(mark.pixels.width, size.width), std::max(mark.pixels.height, size.height)};
      }
    } else if (subtype == "/Form") {
      add(Kind::form, operation.begin, operation.end, {}).object = object;
      follow_form(object, graphics);
    }
  }

  /// Fills in the mark just added.
  void follow_form(const Object& form, Graphics graphics) {
    if (scopes_.size() > kDeepestForm) fail_damaged(Format::pdf, "its forms draw each other without end");
    scopes_.push_back(get(form, "/Resources"));
    std::shared_ptr<const Content>& known = forms_[form.getObjGen()];
    if (!known || known->borrows) known = std::make_shared<Content>(read_content({form}, scopes_));
    const std::shared_ptr<const Content> content = known;
    graphics.matrix.concat(matrix_of(get(form, "/Matrix")));
    graphics.clip &= transformed(graphics.matrix, rect_of(get(form, "/BBox")));
    const std::size_t index = marks_.size() - 1;
    follow(*content, graphics);
    marks_[index].content = content;
    marks_[index].bounds = graphics.clip;
    marks_[index].after = marks_.size();
    scopes_.pop_back();
  }

  void add_annotation(const Object& annotation) {
    const std::string subtype = name_of(get(annotation, "/Subtype"));
    const int flags = cv::saturate_cast<int>(number_of(get(annotation, "/F")));
    const cv::Rect2d box = rect_of(get(annotation, "/Rect"));
    Object appearance = appearance_of(annotation);
    if ((flags & (an_hidden | an_no_view)) != 0 || box.empty() || subtype == "/Popup") return;
    if (subtype == "/Link" && !appearance.isStream()) return;
    add(Kind::annotation, 0, 0, box).object = annotation;
    if (!appearance.isStream()) return;

    // The appearance is stretched to fill the annotation's box.
    const cv::Rect2d drawn = transformed(matrix_of(get(appearance, "/Matrix")), rect_of(get(appearance, "/BBox")));
    Graphics graphics;
    graphics.plain = false;
    graphics.matrix.translate(box.x, box.y);
    if (!drawn.empty()) graphics.matrix.scale(box.width / drawn.width, box.height / drawn.height);
    graphics.matrix.translate(-drawn.x, -drawn.y);
    follow_form(appearance, graphics);
  }

  Drawing& drawing_;
  std::vector<Mark>& marks_;
  Detail detail_;
  std::vector<Object> scopes_;
  std::map<QPDFObjGen, std::shared_ptr<const Content>> forms_;
};

}  // namespace

Object appearance_of(const Object& annotation) {
  Object normal = get(get(annotation, "/AP"), "/N");
  if (normal.isDictionary()) normal = get(normal, name_of(get(annotation, "/AS")));
  return normal.isStream() ? normal : Object::newNull();
}

Drawing read_drawing(const Object& page, Detail detail) {
  if (!has(page, "/Contents") && !has(page, "/Parent")) fail_damaged(Format::pdf, "the page is missing");
  Drawing drawing;
  drawing.page = page;
  Reader(drawing, detail).read_page();
  return drawing;
}

}  // namespace redseal::io::pdf
