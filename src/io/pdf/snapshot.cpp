#include "io/pdf/snapshot.hpp"

#include <qpdf/QPDFWriter.hh>

#include "io/pdf/source.hpp"

namespace redseal::io::pdf {
namespace {

class OnePage {
 public:
  explicit OnePage(const cv::Rect2d& box)
      : file_(empty_pdf()), target_(*file_), page_(file_->makeIndirectObject("<</Type/Page>>"_qpdf)) {
    page_.replaceKey("/MediaBox", Object::newFromRectangle({box.x, box.y, box.br().x, box.br().y}));
    file_->addPage(page_, false);
  }

  void draw(const Drawing& drawing, const Edits& edits, int rotation) {
    const Object catalogue = drawing.page.getOwningQPDF()->getRoot();
    write_contents(drawing, edits, target_, page_);
    page_.replaceKey("/Rotate", Object::newInteger(rotation));
    page_.replaceKey("/Group", target_.adopt(get(drawing.page, "/Group")));
    file_->getRoot().replaceKey("/OCProperties", target_.adopt(get(catalogue, "/OCProperties")));

    std::vector<Object> annotations;
    std::vector<Object> fields;
    for (std::size_t mark = drawing.first_annotation; mark < drawing.marks.size(); mark = drawing.marks[mark].after) {
      if (edits.removes(mark)) continue;
      annotations.push_back(annotation(drawing, edits, mark));
      if (has(annotations.back(), "/FT")) fields.push_back(annotations.back());
    }
    page_.replaceKey("/Annots", Object::newArray(annotations));
    if (fields.empty()) return;
    const Object form = get(catalogue, "/AcroForm");
    file_->getRoot().replaceKey("/AcroForm", target_.dictionary({{"/Fields", Object::newArray(fields)},
                                                                 {"/DA", get(form, "/DA")},
                                                                 {"/DR", get(form, "/DR")}}));
  }

  void draw(const Object& image, cv::Size size) {
    page_.replaceKey("/Contents",
                     target_.stream({}, as_bytes(fmt::format("{} 0 0 {} 0 0 cm/I Do", size.width, size.height))));
    page_.replaceKey("/Resources", target_.resources({{"/XObject", {{"/I", image}}}}));
  }

  std::string bytes() {
    std::string written;
    Sink sink([&](ByteView piece) { written += as_text(piece); });
    QPDFWriter writer(*file_);
    writer.setOutputPipeline(&sink);
    writer.setStaticID(true);  // Any other would load GnuTLS.
    writer.setStreamDataMode(qpdf_s_preserve);
    writer.write();
    return written;
  }

 private:
  /// Leaves out whatever leads to other pages, fields or signatures.
  Object annotation(const Drawing& drawing, const Edits& edits, std::size_t mark) {
    const Object& original = drawing.marks[mark].object;
    Entries kept = entries(original);
    for (const char* key : {"/P", "/Parent", "/Kids", "/A", "/AA", "/Dest", "/Popup", "/IRT", "/AP", "/DR", "/FS",
                            "/FT", "/V", "/RichMediaContent", "/3DD", "/Sound", "/Movie"}) {
      kept.erase(key);
    }
    if (drawing.marks[mark].content) {
      kept["/AP"] = write_appearance(drawing, edits, target_, mark);
    } else if (name_of(inherited(original, "/FT")) != "/Sig") {
      // A viewer draws such a field from its value.
      for (const char* key : {"/FT", "/Ff", "/V", "/DA", "/Q"}) kept[key] = inherited(original, key);
    }
    return file_->makeIndirectObject(target_.dictionary(kept));
  }

  std::unique_ptr<QPDF> file_;
  Target target_;
  Object page_;
};

}  // namespace

std::string snapshot(const Drawing& drawing, const Edits& edits, const Layout& layout) {
  OnePage page(layout.box);
  page.draw(drawing, edits, layout.rotation);
  return page.bytes();
}

std::string snapshot(const Object& image, cv::Size size) {
  OnePage page({{}, cv::Size2d(size)});
  page.draw(image, size);
  return page.bytes();
}

}  // namespace redseal::io::pdf
