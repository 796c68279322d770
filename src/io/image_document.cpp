#include "io/image_document.hpp"

#include <fmt/core.h>

#include <functional>

#include "io/jpeg.hpp"
#include "io/raster/stored_page.hpp"
#include "redseal/error.hpp"

namespace redseal::io {
namespace {

class ImageCleaner final : public Cleaner {
 public:
  using Encoder = std::function<Bytes(std::span<const Patch>)>;

  explicit ImageCleaner(Encoder encoder) : encoder_(std::move(encoder)) {}

  void clean_page(int /*index*/, const Page& /*page*/, std::span<const Patch> patches) override {
    patches_.assign(patches.begin(), patches.end());
  }

  std::vector<std::string> write(const std::filesystem::path& file) override {
    write_file(file, encoder_(patches_));
    return {};
  }

 private:
  Encoder encoder_;
  std::vector<Patch> patches_;
};

class ImageDocument final : public Document {
 public:
  ImageDocument(Format format, Bytes file, ReadOptions options)
      : format_(format), file_(std::move(file)), options_(std::move(options)) {}

  Format format() const override { return format_; }
  int page_count() const override { return 1; }

  std::unique_ptr<Page> page(int index) override {
    CV_Assert(index == 0);
    return format_ == Format::jpeg ? open_jpeg(file_, options_) : raster_page(raster(index));
  }

  Raster raster(int /*index*/) override { return decode(format_, file_, options_); }

  std::unique_ptr<Cleaner> cleaner(Format output) override {
    if (output == Format::jpeg && format_ == output) {
      return std::make_unique<ImageCleaner>([this](auto patches) {
        std::optional<Bytes> patched = patch_jpeg_upright(file_, patches, options_);
        return patched ? std::move(*patched) : encode(format_, cleaned_raster(*this, 0, patches));
      });
    }
    if (output == Format::webp && format_ == output) return image_cleaner(*this, output, webp_loss(file_));
    return Document::cleaner(output);
  }

 private:
  Format format_;
  Bytes file_;
  ReadOptions options_;
};

}  // namespace

std::unique_ptr<Document> open_image(Format format, Bytes file, const ReadOptions& options) {
  return std::make_unique<ImageDocument>(format, std::move(file), options);
}

std::unique_ptr<Cleaner> image_cleaner(Document& document, Format output, Loss loss) {
  if (document.page_count() != 1) {
    throw Error(
        fmt::format("a {} file cannot hold {} pages, but a TIFF or a PDF can", name(output), document.page_count()));
  }
  return std::make_unique<ImageCleaner>(
      [&document, output, loss](auto patches) { return encode(output, cleaned_raster(document, 0, patches), loss); });
}

}  // namespace redseal::io
