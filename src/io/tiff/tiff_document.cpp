#include "io/tiff/tiff_document.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "io/image_pdf.hpp"
#include "io/raster/stored_page.hpp"
#include "io/tiff/tiff_file.hpp"
#include "redseal/error.hpp"

namespace redseal::io {
namespace {

constexpr auto kReadMode = "rhm";  ///< The header only, and without mapping the file, which would count as memory.
constexpr double kLargestClassicTiff = 4e9;

class TiffDocument final : public Document {
 public:
  TiffDocument(File file, ReadOptions options)
      : file_(std::move(file)),
        tiff_(fileno(file_.get()), kReadMode),
        offsets_(tiff_.list_pages()),
        options_(std::move(options)) {}

  Format format() const override { return Format::tiff; }
  int page_count() const override { return static_cast<int>(offsets_.size()); }
  std::unique_ptr<Page> page(int index) override { return raster_page(raster(index)); }

  Raster raster(int index) override {
    tiff_.select_page(offsets_.at(index));
    return read_tiff_page(tiff_, options_);
  }

  void copy_page(int index, TiffFile& to) {
    tiff_.select_page(offsets_.at(index));
    copy_tiff_page(tiff_, to, options_);
  }

  const TiffFile& tiff() const { return tiff_; }

 private:
  File file_;
  TiffFile tiff_;
  std::vector<std::uint64_t> offsets_;
  ReadOptions options_;
};

/// Cleaned pages wait in a temporary TIFF, so that memory does not grow with their number.
class MultipageCleaner final : public Cleaner {
 public:
  MultipageCleaner(Document& document, Format output)
      : document_(document), source_(dynamic_cast<TiffDocument*>(&document)), output_(output) {}

  void clean_page(int index, const Page& /*page*/, std::span<const Patch> patches) override {
    if (!waiting_) {
      waiting_file_ = nameless_file();
      waiting_ = std::make_unique<TiffFile>(fileno(waiting_file_.get()), write_mode(true));
    }
    append_tiff_page(*waiting_, cleaned_raster(document_, index, patches));
    places_[index] = added_++;
  }

  std::vector<std::string> write(const std::filesystem::path& file) override {
    waiting_.reset();
    if (waiting_file_) cleaned_ = std::make_unique<TiffDocument>(std::move(waiting_file_), ReadOptions{HUGE_VAL, {}});
    AtomicFile output(file);
    if (output_ == Format::tiff) {
      write_tiff(output);
    } else {
      write_image_pdf(output, document_.page_count(), [this](int index) { return raster(index); });
    }
    output.commit();
    return {};
  }

 private:
  /// Copied 16-bit samples are in the byte order of their source.
  std::string write_mode(bool big) const {
    const bool big_endian = source_ != nullptr && LIBTIFF(TIFFIsBigEndian)(source_->tiff().get()) != 0;
    return std::string(big_endian ? "wb" : "wl") + (big ? "8" : "");
  }

  bool needs_big_tiff() const {
    constexpr double kLargePageBytes = 20e6;
    const double copied = source_ != nullptr ? static_cast<double>(source_->tiff().file_size())
                                             : document_.page_count() * kLargePageBytes;
    return copied + (cleaned_ ? static_cast<double>(cleaned_->tiff().file_size()) : 0) > kLargestClassicTiff;
  }

  Raster raster(int index) {
    return places_.contains(index) ? cleaned_->raster(places_[index]) : upright(document_.raster(index));
  }

  void write_tiff(const AtomicFile& output) {
    TiffFile tiff(output.descriptor(), write_mode(needs_big_tiff()));
    for (int index = 0; index < document_.page_count(); ++index) {
      if (places_.contains(index)) {
        cleaned_->copy_page(places_[index], tiff);
      } else if (source_ != nullptr) {
        source_->copy_page(index, tiff);
      } else {
        append_tiff_page(tiff, raster(index));
      }
    }
  }

  Document& document_;
  TiffDocument* source_;  ///< The document, if its pages can be copied as they are.
  Format output_;
  File waiting_file_;
  std::unique_ptr<TiffFile> waiting_;
  std::unique_ptr<TiffDocument> cleaned_;
  std::map<int, int> places_;  ///< From a page of the document to one of the temporary TIFF.
  int added_ = 0;
};

}  // namespace

std::unique_ptr<Document> open_tiff(const std::filesystem::path& file, const ReadOptions& options) {
  File opened(std::fopen(file.c_str(), "re"));
  if (!opened) throw Error("cannot read the file: " + last_cause());
  return std::make_unique<TiffDocument>(std::move(opened), options);
}

std::unique_ptr<Document> open_tiff(ByteView bytes, const ReadOptions& options) {
  File memory(fdopen(memfd_create("redseal", MFD_CLOEXEC), "r+"));
  if (!memory || std::fwrite(bytes.data(), 1, bytes.size(), memory.get()) != bytes.size() ||
      std::fflush(memory.get()) != 0) {
    throw Error("cannot hold the file in memory: " + last_cause());
  }
  return std::make_unique<TiffDocument>(std::move(memory), options);
}

std::unique_ptr<Cleaner> multipage_cleaner(Document& document, Format output) {
  return std::make_unique<MultipageCleaner>(document, output);
}

}  // namespace redseal::io
