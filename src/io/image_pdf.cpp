#include "io/image_pdf.hpp"

#include <fmt/core.h>

#include "io/codecs.hpp"

namespace redseal::io {
namespace {

constexpr double kPointsPerInch = 72;
constexpr double kAssumedDpi = 300;
constexpr int kPageTree = 2;  ///< The object after the catalogue.
constexpr int kObjectsPerPage = 3;

/// Numbers its objects from 1, as they come.
class PdfWriter {
 public:
  explicit PdfWriter(AtomicFile& file) : file_(file) { append("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"); }

  int next_number() const { return count_ + 1; }

  void add(std::string_view entries, std::string_view stream = {}) {
    table_ += fmt::format("{:010} 00000 n \n", length_);
    append(fmt::format("{} 0 obj\n<< {}", ++count_, entries));
    if (!stream.empty()) {
      append(fmt::format(" /Length {} >>\nstream\n", stream.size()));
      append(stream);
    }
    append(stream.empty() ? " >>\nendobj\n" : "\nendstream\nendobj\n");
  }

  void finish() {
    append(fmt::format(
        "xref\n0 {0}\n0000000000 65535 f \n{1}trailer\n<< /Size {0} /Root 1 0 R >>\nstartxref\n{2}\n%%EOF\n",
        next_number(), table_, length_));
  }

 private:
  void append(std::string_view text) {
    file_.append(as_bytes(text));
    length_ += text.size();
  }

  AtomicFile& file_;
  std::string table_;
  std::size_t length_ = 0;
  int count_ = 0;
};

void add_page(PdfWriter& pdf, const Raster& raster) {
  const cv::Size size = raster.samples.size();
  const cv::Size2d dpi = raster.tags.dpi.value_or(cv::Size2d(kAssumedDpi, kAssumedDpi));
  const cv::Size2d points(size.width * kPointsPerInch / dpi.width, size.height * kPointsPerInch / dpi.height);
  pdf.add(
      fmt::format("/Type /Page /Parent {} 0 R /MediaBox [0 0 {:.4f} {:.4f}] /Contents {} 0 R "
                  "/Resources << /XObject << /Scan {} 0 R >> >>",
                  kPageTree, points.width, points.height, pdf.next_number() + 1, pdf.next_number() + 2));
  pdf.add("", fmt::format("{:.4f} 0 0 {:.4f} 0 0 cm /Scan Do", points.width, points.height));
  pdf.add(fmt::format("/Type /XObject /Subtype /Image /Width {} /Height {} /ColorSpace /Device{} /BitsPerComponent 8 "
                      "/Filter /DCTDecode",
                      size.width, size.height, raster.space == Space::grey ? "Gray" : "RGB"),
          as_text(encode(Format::jpeg, raster)));
}

}  // namespace

void write_image_pdf(AtomicFile& file, int page_count, const std::function<Raster(int)>& raster_of) {
  PdfWriter pdf(file);
  std::string pages;
  for (int index = 0; index < page_count; ++index) {
    pages += fmt::format("{} 0 R ", kPageTree + 1 + index * kObjectsPerPage);
  }
  pdf.add(fmt::format("/Type /Catalog /Pages {} 0 R", kPageTree));
  pdf.add(fmt::format("/Type /Pages /Count {} /Kids [{}]", page_count, pages));
  for (int index = 0; index < page_count; ++index) add_page(pdf, without_profile(raster_of(index)));
  pdf.finish();
}

}  // namespace redseal::io
