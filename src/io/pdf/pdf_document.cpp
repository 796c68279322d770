#include "io/pdf/pdf_document.hpp"

#include "io/pdf/clean/cleaner.hpp"
#include "io/pdf/read_page.hpp"
#include "io/pdf/source.hpp"

namespace redseal::io {
namespace {

class PdfDocument final : public Document {
 public:
  PdfDocument(std::variant<std::filesystem::path, Bytes> data, const ReadOptions& options)
      : source_(std::move(data), options.password), options_(options) {
    pdf::guarded([&] {
      file_ = source_.open();
      pages_ = file_->getAllPages();
    });
    if (pages_.empty()) throw Error("the PDF has no pages");
  }

  Format format() const override { return Format::pdf; }
  int page_count() const override { return static_cast<int>(pages_.size()); }

  std::unique_ptr<Page> page(int index) override {
    const pdf::Object& page = pages_.at(index);
    return pdf::guarded([&] { return pdf::read_page(pdf::read_drawing(page, pdf::Detail::images), options_); });
  }

  std::unique_ptr<Cleaner> cleaner(Format output) override {
    return output == Format::pdf ? pdf::pdf_cleaner(source_, options_) : Document::cleaner(output);
  }

 private:
  pdf::Source source_;
  ReadOptions options_;
  std::unique_ptr<QPDF> file_;
  std::vector<pdf::Object> pages_;
};

}  // namespace

std::unique_ptr<Document> open_pdf(const std::filesystem::path& file, const ReadOptions& options) {
  return std::make_unique<PdfDocument>(file, options);
}

std::unique_ptr<Document> open_pdf(Bytes bytes, const ReadOptions& options) {
  return std::make_unique<PdfDocument>(std::move(bytes), options);
}

}  // namespace redseal::io
