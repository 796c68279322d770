#include "io/pdf/source.hpp"

#include <algorithm>
#include <qpdf/BufferInputSource.hh>
#include <qpdf/FileInputSource.hh>
#include <qpdf/QUtil.hh>

namespace redseal::io::pdf {
namespace {

constexpr qpdf_offset_t kTailBytes = 256 << 10;  // Room for padding that other programs add after the end.
constexpr std::size_t kCopyBytes = 1 << 20;

/// qpdf would rebuild a cut file from what is left, or fall back to the revision before the seal was added.
void check_whole(InputSource& input) {
  input.seek(0, SEEK_END);
  std::string tail(std::min(input.tell(), kTailBytes), '\0');
  input.seek(-static_cast<qpdf_offset_t>(tail.size()), SEEK_END);
  tail.resize(input.read(tail.data(), tail.size()));
  const std::size_t end = tail.rfind("startxref");
  if (end == std::string::npos || tail.find(" obj", end) != std::string::npos) {
    throw Error("the file ends before the PDF does: it is truncated");
  }
}

/// Older PDFs store passwords in legacy encodings, and a batch's password must not lock out files that need none.
std::vector<std::string> passwords_to_try(const std::string& password) {
  if (password.empty()) return {""};
  std::vector<std::string> passwords = QUtil::possible_repaired_encodings(password);
  passwords.emplace_back();
  return passwords;
}

std::unique_ptr<QPDF> quiet_pdf() {
  auto file = std::make_unique<QPDF>();
  file->setSuppressWarnings(true);
  return file;
}

}  // namespace

std::shared_ptr<InputSource> memory_input(ByteView bytes) {
  return std::make_shared<BufferInputSource>("", new Buffer(const_cast<std::uint8_t*>(bytes.data()), bytes.size()),
                                             true);
}

std::unique_ptr<QPDF> empty_pdf() {
  std::unique_ptr<QPDF> file = quiet_pdf();
  file->emptyPDF();
  return file;
}

std::shared_ptr<InputSource> Source::input() const {
  if (const Bytes* bytes = std::get_if<Bytes>(&data_)) return memory_input(*bytes);
  return std::make_shared<FileInputSource>(std::get<std::filesystem::path>(data_).c_str());
}

std::unique_ptr<QPDF> Source::open() const {
  const std::shared_ptr<InputSource> bytes = input();
  check_whole(*bytes);
  for (const std::string& password : passwords_to_try(password_)) {
    std::unique_ptr<QPDF> file = quiet_pdf();
    try {
      file->processInputSource(bytes, password.c_str());
      return file;
    } catch (const QPDFExc& error) {
      if (error.getErrorCode() == qpdf_e_unsupported) {
        throw Error("the PDF is protected in a way that is not supported: " + error.getMessageDetail());
      }
      if (error.getErrorCode() != qpdf_e_password) throw;
    }
  }
  throw Error(password_.empty() ? "the PDF is encrypted and needs a password" : "the password does not open this PDF");
}

void Source::copy_to(AtomicFile& file) const {
  const std::shared_ptr<InputSource> bytes = input();
  std::string piece(kCopyBytes, '\0');
  while (const std::size_t count = bytes->read(piece.data(), piece.size())) file.append(as_bytes(piece).first(count));
}

}  // namespace redseal::io::pdf
