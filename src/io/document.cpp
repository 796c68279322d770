#include "io/document.hpp"

#include <fmt/core.h>

#include "io/image_document.hpp"
#include "io/raster/raster.hpp"
#include "redseal/error.hpp"

namespace redseal::io {
namespace {

Format readable_format(ByteView start) {
  if (start.empty()) throw Error("the file is empty");
  const Content content = sniff(start);
  if (content.format) return *content.format;
  if (content.is_document()) throw Error(fmt::format("{} files are not supported", content.unsupported));
  throw Error("this is not a JPEG, PNG, TIFF, WebP, BMP, JPEG 2000, HEIC or PDF file");
}

}  // namespace

Raster Document::raster(int index) {
  const std::unique_ptr<Page> pixels = page(index);
  const std::optional<Dpi> dpi = pixels->dpi();
  return raster_from_mat(pixels->read(pixels->bounds(), 1), dpi ? std::optional(dpi->value) : std::nullopt);
}

std::unique_ptr<Cleaner> Document::cleaner(Format output) { return image_cleaner(*this, output); }

std::unique_ptr<Document> open_document(const std::filesystem::path& file, const ReadOptions& options) {
  const Format format = readable_format(read_file(file, kSniffedBytes));
  return open_image(format, read_file(file), options);
}

std::unique_ptr<Document> open_document(Bytes bytes, const ReadOptions& options) {
  const Format format = readable_format(bytes);
  return open_image(format, std::move(bytes), options);
}

void check_page_size(double width, double height, const ReadOptions& options) {
  const double megapixels = width * height / 1e6;
  if (megapixels <= options.max_megapixels) return;
  throw Error(fmt::format("the page has {:.0f} x {:.0f} pixels, over the limit of {:g} megapixels", width, height,
                          options.max_megapixels));
}

}  // namespace redseal::io
