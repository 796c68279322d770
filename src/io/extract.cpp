#include "redseal/extract.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <limits>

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
auto visit_page(io::Document& document, int index, Visit visit) {
  try {
    return visit(index, *document.page(index));
  } catch (const Error& error) {
    throw Error(fmt::format("page {}: {}", index + 1, error.what()));
  }
}

int most_readers(const std::filesystem::path& /*file*/) { return std::numeric_limits<int>::max(); }

int most_readers(std::span<const std::uint8_t> bytes) {
  constexpr std::size_t kMostCopied = 256 << 20;  // Each reader keeps a copy.
  return static_cast<int>(kMostCopied / bytes.size());
}

/// What `visit` makes of each page, or the error of the first bad one. A document serves one thread at a time, so each
/// thread that joins in opens its own.
template <class Result, class Source, class Visit>
std::vector<Result> map_pages(const Source& source, const ReadOptions& read, Visit visit) {
  std::unique_ptr<io::Document> first = open(source, read);
  const int count = first->page_count();
  std::vector<Result> results(count);
  std::vector<std::exception_ptr> failures(count);
  std::atomic<int> next = 0;
  const auto read_pages = [&](int reader) {
    std::unique_ptr<io::Document> document = reader == 0 ? std::move(first) : nullptr;
    for (int index = next++; index < count; index = next++) {
      try {
        if (!document) document = open(source, read);
        if (document->page_count() != count) throw Error("the file changed while it was read");
        results[index] = visit_page(*document, index, visit);
      } catch (...) {
        failures[index] = std::current_exception();
        next = count;
      }
    }
  };
  if (const int readers = std::min({count, cv::getNumThreads(), most_readers(source)}); readers > 1) {
    tbb::parallel_for(0, readers, read_pages);
  } else {
    read_pages(0);
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
  return results;
}

std::vector<Patch> patches_of(const Page& page, const Model& model, ExtractOptions options) {
  options.unwrap = false;
  return extract_page(page, model, options, {.cutouts = false, .patches = true}).patches;
}

template <class Source>
std::vector<PageResult> extract_pages(const Source& source, const Model& model, const ExtractOptions& options,
                                      const ReadOptions& read) {
  return map_pages<PageResult>(source, read, [&](int index, const Page& page) {
    PageResult result = extract_page(page, model, options).result;
    result.page = index + 1;
    return result;
  });
}

template <class Source>
std::vector<cv::Mat> clean_pages(const Source& source, const Model& model, const ExtractOptions& options,
                                 const ReadOptions& read) {
  return map_pages<cv::Mat>(source, read, [&](int /*index*/, const Page& page) {
    const std::vector<Patch> patches = patches_of(page, model, options);
    cv::Mat cleaned = page.read(page.bounds(), 1).clone();
    for (const Patch& patch : patches) patch.pixels.copyTo(cleaned(patch.area), patch.changed);
    return cleaned;
  });
}

}  // namespace

PageResult extract(const cv::Mat& image, const Model& model, const ExtractOptions& options) {
  return extract_page(*page_of(image), model, options).result;
}

std::vector<PageResult> extract(const std::filesystem::path& file, const Model& model, const ExtractOptions& options,
                                const ReadOptions& read) {
  return extract_pages(file, model, options, read);
}

std::vector<PageResult> extract(std::span<const std::uint8_t> bytes, const Model& model, const ExtractOptions& options,
                                const ReadOptions& read) {
  return extract_pages(bytes, model, options, read);
}

cv::Mat clean(const cv::Mat& image, const Model& model, const ExtractOptions& options) {
  const std::vector<Patch> patches = patches_of(*page_of(image), model, options);
  io::Raster raster = io::raster_from_mat(image.channels() == 1 ? image.clone() : image, {});
  io::apply_patches(raster, patches);
  return io::mat_from_raster(raster);
}

std::vector<cv::Mat> clean(const std::filesystem::path& file, const Model& model, const ExtractOptions& options,
                           const ReadOptions& read) {
  return clean_pages(file, model, options, read);
}

std::vector<cv::Mat> clean(std::span<const std::uint8_t> bytes, const Model& model, const ExtractOptions& options,
                           const ReadOptions& read) {
  return clean_pages(bytes, model, options, read);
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
  const auto clean_page = [&](int index, const Page& page) {
    const std::vector<Patch> patches = patches_of(page, model, options);
    if (!patches.empty()) cleaner->clean_page(index, page, patches);
  };
  for (int index = 0; index < document->page_count(); ++index) visit_page(*document, index, clean_page);
  return cleaner->write(output);
}

}  // namespace redseal
