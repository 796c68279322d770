#include "io/document.hpp"

#include <fmt/core.h>

#include "io/image_document.hpp"
#include "io/pdf/pdf_document.hpp"
#include "io/raster/raster.hpp"
#include "io/tiff/tiff_document.hpp"
#include "redseal/error.hpp"

namespace redseal::io {
namespace {

constexpr std::size_t kLargeFileBytes = 64 << 20;
constexpr std::size_t kHeaderBytes = 4 << 20;
constexpr int kLongestSide = 1'000'000;  ///< Keeps the bytes of a row within an int.

Format readable_format(ByteView start) {
  if (start.empty()) throw Error("the file is empty");
  const Content content = sniff(start);
  if (content.format) return *content.format;
  if (content.is_document()) throw Error(fmt::format("{} files are not supported", content.unsupported));
  throw Error("this is not a JPEG, PNG, TIFF, WebP, BMP, JPEG 2000, HEIC or PDF file");
}

struct PageTooLarge : Error {
  using Error::Error;
};

/// Refuses a page that is over the limit from the start of its file, which may be too large to hold.
Bytes read_image_file(Format format, const InputFile& file, const ReadOptions& options) {
  if (file.size() > kLargeFileBytes) {
    try {
      decode(format, file.read(kHeaderBytes), options);
    } catch (const PageTooLarge&) {
      throw;
    } catch (const Error&) {
      // The start alone is a truncated file.
    }
  }
  return file.read(file.size());
}

}  // namespace

Raster Document::raster(int index) {
  const std::unique_ptr<Page> pixels = page(index);
  const std::optional<Dpi> dpi = pixels->dpi();
  return raster_from_mat(pixels->read(pixels->bounds(), 1), dpi ? std::optional(dpi->value) : std::nullopt);
}

std::unique_ptr<Cleaner> Document::cleaner(Format output) {
  const bool multipage = output == Format::tiff || output == Format::pdf;
  return multipage ? multipage_cleaner(*this, output) : image_cleaner(*this, output, Loss::none);
}

Raster cleaned_raster(Document& document, int index, std::span<const Patch> patches) {
  Raster raster = document.raster(index);
  apply_patches(raster, patches);
  return upright(std::move(raster));
}

std::unique_ptr<Document> open_document(const std::filesystem::path& file, const ReadOptions& options) {
  const InputFile input(file);
  const Format format = readable_format(input.read(kSniffedBytes));
  if (format == Format::pdf) return open_pdf(file, options);
  if (format == Format::tiff) return open_tiff(file, options);
  return open_image(format, read_image_file(format, input, options), options);
}

std::unique_ptr<Document> open_document(Bytes bytes, const ReadOptions& options) {
  const Format format = readable_format(bytes);
  if (format == Format::pdf) return open_pdf(std::move(bytes), options);
  if (format == Format::tiff) return open_tiff(ByteView(bytes), options);
  return open_image(format, std::move(bytes), options);
}

void check_page_size(double width, double height, const ReadOptions& options) {
  if (width < 1 || height < 1) throw Error("the page has no pixels");
  if (width * height / 1e6 > options.max_megapixels) {
    throw PageTooLarge(fmt::format("the page has {:.0f} x {:.0f} pixels, over the limit of {:g} megapixels", width,
                                   height, options.max_megapixels));
  }
  if (std::max(width, height) > kLongestSide) {
    throw PageTooLarge(fmt::format("a side of the page is over the limit of {} pixels", kLongestSide));
  }
}

}  // namespace redseal::io
