#include "redseal/extract.hpp"

#include <fmt/core.h>

#include "extract/extract_page.hpp"
#include "io/document.hpp"
#include "io/raster/stored_page.hpp"

namespace redseal {
namespace {

std::unique_ptr<Page> page_of(const cv::Mat& image) {
  const bool known_depth = image.depth() == CV_8U || image.depth() == CV_16U;
  if (image.empty() || image.dims != 2) throw Error("the image is empty, or not two-dimensional");
  if (!known_depth || image.channels() == 2 || image.channels() > 4) {
    throw Error(fmt::format("the image is {}, not grey, BGR or BGRA of 8 or 16 bits", cv::typeToString(image.type())));
  }
  if (image.type() == CV_8UC3) return std::make_unique<MatPage>(image);
  return io::raster_page(io::raster_from_mat(image, {}));
}

std::unique_ptr<io::Document> open(std::span<const std::uint8_t> bytes, const ReadOptions& read) {
  return io::open_document(io::Bytes(bytes.begin(), bytes.end()), read);
}

std::unique_ptr<io::Document> open(const std::filesystem::path& file, const ReadOptions& read) {
  try {
    return io::open_document(file, read);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", file.string(), error.what()));
  }
}

template <class Visit>
void for_each_page(io::Document& document, Visit visit) {
  for (int index = 0; index < document.page_count(); ++index) {
    try {
      visit(index, *document.page(index));
    } catch (const Error& error) {
      throw Error(fmt::format("page {}: {}", index + 1, error.what()));
    }
  }
}

std::vector<Patch> patches_of(const Page& page, const Model& model, ExtractOptions options) {
  options.unwrap = false;
  return extract_page(page, model, options, {.cutouts = false, .patches = true}).patches;
}

std::vector<PageResult> extract_pages(io::Document& document, const Model& model, const ExtractOptions& options) {
  std::vector<PageResult> results;
  for_each_page(document, [&](int index, const Page& page) {
    results.push_back(extract_page(page, model, options).result);
    results.back().page = index + 1;
  });
  return results;
}

std::vector<cv::Mat> clean_pages(io::Document& document, const Model& model, const ExtractOptions& options) {
  std::vector<cv::Mat> pages;
  for_each_page(document, [&](int /*index*/, const Page& page) {
    const std::vector<Patch> patches = patches_of(page, model, options);
    pages.push_back(page.read(page.bounds(), 1).clone());
    for (const Patch& patch : patches) patch.pixels.copyTo(pages.back()(patch.area), patch.changed);
  });
  return pages;
}

}  // namespace

PageResult extract(const cv::Mat& image, const Model& model, const ExtractOptions& options) {
  return extract_page(*page_of(image), model, options).result;
}

std::vector<PageResult> extract(const std::filesystem::path& file, const Model& model, const ExtractOptions& options,
                                const ReadOptions& read) {
  return extract_pages(*open(file, read), model, options);
}

std::vector<PageResult> extract(std::span<const std::uint8_t> bytes, const Model& model, const ExtractOptions& options,
                                const ReadOptions& read) {
  return extract_pages(*open(bytes, read), model, options);
}

cv::Mat clean(const cv::Mat& image, const Model& model, const ExtractOptions& options) {
  const std::vector<Patch> patches = patches_of(*page_of(image), model, options);
  io::Raster raster = io::raster_from_mat(image.channels() == 1 ? image.clone() : image, {});
  io::apply_patches(raster, patches);
  return io::mat_from_raster(raster);
}

std::vector<cv::Mat> clean(const std::filesystem::path& file, const Model& model, const ExtractOptions& options,
                           const ReadOptions& read) {
  return clean_pages(*open(file, read), model, options);
}

std::vector<cv::Mat> clean(std::span<const std::uint8_t> bytes, const Model& model, const ExtractOptions& options,
                           const ReadOptions& read) {
  return clean_pages(*open(bytes, read), model, options);
}

std::vector<std::string> clean_to_file(const std::filesystem::path& input, const std::filesystem::path& output,
                                       const Model& model, const ExtractOptions& options, const ReadOptions& read) {
  const std::optional<io::Format> format = io::parse_format(output.extension().string());
  if (!format) throw Error(fmt::format("the extension of {} names no format that can be written", output.string()));
  if (std::error_code absent; std::filesystem::equivalent(input, output, absent)) {
    throw Error(fmt::format("{} is the input, which is never overwritten", output.string()));
  }
  const std::unique_ptr<io::Document> document = open(input, read);
  const std::unique_ptr<io::Cleaner> cleaner = document->cleaner(*format);
  for_each_page(*document, [&](int index, const Page& page) {
    const std::vector<Patch> patches = patches_of(page, model, options);
    if (!patches.empty()) cleaner->clean_page(index, page, patches);
  });
  return cleaner->write(output);
}

}  // namespace redseal
