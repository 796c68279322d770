#include "test_pdf.hpp"

#include "io/pdf/objects.hpp"

// These need objects.hpp first.
#include <fmt/core.h>

#include <opencv2/imgproc.hpp>
#include <qpdf/QPDFWriter.hh>

namespace redseal::test {
namespace {

constexpr int kFirstObject = 4;  // After the catalogue, the page tree and the resources.

std::string image_entries(cv::Size size) {
  return fmt::format("/Subtype/Image/Width {}/Height {}", size.width, size.height);
}

void load(QPDF& file, const io::Bytes& pdf) { file.processMemoryFile("", io::as_text(pdf).data(), pdf.size()); }

io::Bytes written(QPDFWriter& writer) {
  writer.write();
  const std::shared_ptr<Buffer> buffer = writer.getBufferSharedPointer();
  return {buffer->getBuffer(), buffer->getBuffer() + buffer->getSize()};
}

}  // namespace

std::string TestPdf::object(const std::string& text) {
  objects_.push_back(text);
  return fmt::format("{} 0 R", objects_.size() - 1 + kFirstObject);
}

std::string TestPdf::stream(const std::string& entries, const std::string& data) {
  return object(fmt::format("<<{}/Length {}>>\nstream\n{}\nendstream", entries, data.size(), data));
}

std::string TestPdf::image(const cv::Mat& pixels, const std::string& entries) {
  std::string mask;
  if (pixels.channels() == 4) {
    cv::Mat alpha;
    cv::extractChannel(pixels, alpha, 3);
    mask = "/SMask " + image(alpha);
  }
  const char* space = pixels.channels() == 1 ? "/ColorSpace/DeviceGray" : "/ColorSpace/DeviceRGB";
  return stream(image_entries(pixels.size()) + "/BitsPerComponent 8" +
                    (entries.starts_with("/ColorSpace") ? "" : space) + mask + entries,
                samples_of(pixels));
}

std::string TestPdf::jpeg(const io::Bytes& file, cv::Size size, const std::string& entries) {
  return stream(image_entries(size) + "/BitsPerComponent 8/ColorSpace/DeviceRGB" +
                    (entries.empty() ? "/Filter/DCTDecode" : entries),
                std::string(io::as_text(file)));
}

std::string TestPdf::stencil(const cv::Mat& painted) {
  CV_Assert(painted.cols % 8 == 0 && painted.isContinuous());
  io::Bytes bits(painted.total() / 8);
  for (std::size_t index = 0; index < painted.total(); ++index)
    bits[index / 8] |= painted.data[index] == 0 ? 0x80 >> (index % 8) : 0;
  return stream(image_entries(painted.size()) + "/ImageMask true", std::string(io::as_text(bits)));
}

std::string TestPdf::form(const std::string& contents, const std::string& entries) {
  return stream("/Subtype/Form/BBox[0 0 144 96]" + entries, contents);
}

std::string TestPdf::cover(const std::string& reference) { return " q 144 0 0 96 0 0 cm" + draw(reference) + "Q "; }

std::string TestPdf::draw(const std::string& reference) {
  const std::string name = fmt::format("/Object{} ", std::stoi(reference));
  if (xobjects_.find(name) == std::string::npos) xobjects_ += name + reference;
  return " " + name + "Do ";
}

void TestPdf::page(const std::string& contents, const std::string& entries) {
  pages_ += object(fmt::format("<</Type/Page/Parent 2 0 R/Contents {}{}>>", stream("", contents), entries)) + ' ';
  ++page_count_;
}

io::Bytes TestPdf::bytes() const {
  std::vector<std::string> objects{
      "<</Type/Catalog/Pages 2 0 R" + catalogue + ">>",
      fmt::format("<</Type/Pages/Count {}/Kids[{}]/MediaBox[0 0 144 96]/Resources 3 0 R>>", page_count_, pages_),
      "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>/XObject<<" + xobjects_ + ">>" + resources + ">>"};
  objects.insert(objects.end(), objects_.begin(), objects_.end());
  std::string text = "%PDF-1.7\n";
  std::string table = fmt::format("xref\n0 {}\n0000000000 65535 f \n", objects.size() + 1);
  for (std::size_t index = 0; index < objects.size(); ++index) {
    table += fmt::format("{:010} 00000 n \n", text.size());
    text += fmt::format("{} 0 obj\n{}\nendobj\n", index + 1, objects[index]);
  }
  text +=
      fmt::format("{}trailer<</Size {}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", table, objects.size() + 1, text.size());
  return {text.begin(), text.end()};
}

io::Bytes encrypted(const io::Bytes& pdf, const std::string& password, Cipher cipher) {
  QPDF file;
  load(file, pdf);
  QPDFWriter writer(file);
  writer.setOutputMemory();
  if (cipher == Cipher::aes256) {
    writer.setR6EncryptionParameters(password.c_str(), "owner", true, true, true, true, true, true, qpdf_r3p_none,
                                     true);
  } else {
    writer.setR4EncryptionParametersInsecure(password.c_str(), "owner", true, true, true, true, true, true,
                                             qpdf_r3p_none, true, cipher == Cipher::aes128);
  }
  return written(writer);
}

std::string everything_in(const io::Bytes& pdf) {
  QPDF file;
  load(file, pdf);
  QPDFWriter writer(file);
  writer.setOutputMemory();
  writer.setPreserveUnreferencedObjects(true);
  writer.setStreamDataMode(qpdf_s_uncompress);
  const io::Bytes bytes = written(writer);
  if (file.anyWarnings()) throw std::runtime_error(file.getWarnings().front().what());
  return std::string(io::as_text(bytes));
}

std::string samples_of(const cv::Mat& pixels) {
  cv::Mat samples = pixels.clone();
  if (pixels.channels() > 1)
    cv::cvtColor(pixels, samples, pixels.channels() == 4 ? cv::COLOR_BGRA2RGB : cv::COLOR_BGR2RGB);
  return {samples.datastart, samples.dataend};
}

cv::Mat noise(cv::Size size, int type) {
  cv::Mat pixels(size, type);
  cv::RNG(1).fill(pixels, cv::RNG::UNIFORM, 0, 256);
  return pixels;
}

cv::Mat pixels_of(io::Document& document, int page) {
  const std::unique_ptr<Page> read = document.page(page);
  return read->read(read->bounds(), 1).clone();
}

double largest_difference(const cv::Mat& a, const cv::Mat& b) { return cv::norm(a, b, cv::NORM_INF); }

int red_in(const cv::Mat& bgr) {
  cv::Mat redness;
  cv::transform(bgr, redness, cv::Matx13f(0, -1, 1));
  return cv::countNonZero(redness > 40);
}

}  // namespace redseal::test
