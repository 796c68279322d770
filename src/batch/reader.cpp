#include "batch/reader.hpp"

#include <fmt/core.h>

#include <cmath>

#include "batch/single_page.hpp"
#include "extract/extract_page.hpp"
#include "io/png.hpp"
#include "io/shared_library.hpp"
#include "io/text.hpp"
#include "redseal/error.hpp"

namespace redseal::batch {
namespace {

double rounded(double value, double steps_per_unit) { return std::round(value * steps_per_unit) / steps_per_unit; }

std::string page_suffix(int page) { return fmt::format(".p{}", page); }

std::string cause_of(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "there is not enough memory" : error.what();
}

SealRecord record_of(const Seal& seal) {
  SealRecord record;
  record.box = {seal.box.x, seal.box.y, seal.box.width, seal.box.height};
  record.shape = name(seal.shape);
  record.score = rounded(seal.score, 1000);
  record.partial = seal.partial;
  if (seal.size_mm) record.size_mm = {rounded(seal.size_mm->width, 10), rounded(seal.size_mm->height, 10)};
  record.ink = fmt::format("#{:02x}{:02x}{:02x}", seal.ink[2], seal.ink[1], seal.ink[0]);
  return record;
}

PageRecord record_of(int page, const PageResult& found) {
  PageRecord record;
  record.page = page;
  record.width = found.size.width;
  record.height = found.size.height;
  if (found.dpi) {
    record.dpi = rounded(found.dpi->value, 10);
    record.dpi_source = name(found.dpi->source);
  }
  record.colour = found.colour;
  record.unsure = found.unsure;
  for (const Seal& seal : found.seals) record.seals.push_back(record_of(seal));
  return record;
}

}  // namespace

Reader::Reader(std::filesystem::path file, std::string staged, const Settings& settings)
    : file_(std::move(file)), staged_(std::move(staged)), settings_(settings) {}

io::Document& Reader::document() {
  if (!document_) document_ = io::open_document(file_, settings_.read);
  return *document_;
}

Result Reader::open() {
  Result result;
  try {
    const std::optional<Fingerprint> before = glance(file_, Clock::changed);
    result.page_count = document().page_count();
    if (settings_.pages.select(result.page_count).empty()) {
      throw Error(fmt::format("none of the chosen pages exists: the last is page {}", result.page_count));
    }
    if (result.page_count == 1) extract(1, settings_.clean, result);
    // Trying again costs less than reading all of a file that was refused.
    if (has_failed(result)) return result;
    // A file that was still being written gets no fingerprint, so the next run reads it again.
    const Fingerprint content = fingerprint(file_, Clock::changed);
    if (before && before->time == content.time && before->size == content.size) result.content = content;
  } catch (const std::exception& error) {
    result.pages = {failure(0, cause_of(error))};
    result.files.clear();
  }
  return result;
}

Result Reader::read_page(int page) {
  Result result;
  extract(page, settings_.cleans_each_page(), result);
  return result;
}

/// Null, with a record in `result`, if the fault is the page's own.
std::unique_ptr<Page> Reader::decode(int page, Result& result) {
  io::Document& opened = document();
  try {
    return opened.page(page - 1);
  } catch (const Error& error) {
    result.pages = {failure(page, error.what())};
    result.pages.front().lasting = dynamic_cast<const io::MissingLibrary*>(&error) == nullptr;
    return nullptr;
  }
}

void Reader::extract(int page, bool and_clean, Result& result) {
  try {
    const std::unique_ptr<Page> pixels = decode(page, result);
    if (!pixels) return;
    const Extraction extraction =
        extract_page(*pixels, settings_.chosen_model(), settings_.extract, {!settings_.report_only, and_clean});
    const PageResult& found = extraction.result;
    const bool paged = document().page_count() > 1 || document().format() == io::Format::pdf;
    const std::string start = paged ? page_suffix(page) : "";

    PageRecord record = record_of(page, found);
    for (std::size_t index = 0; index < found.seals.size() && !settings_.report_only; ++index) {
      const Seal& seal = found.seals[index];
      const std::string name = fmt::format("{}.seal-{}", start, index + 1);
      record.seals[index].image = stage_png(name + ".png", seal.image, seal.image_dpi, result);
      if (seal.ring_text.empty()) continue;
      record.seals[index].ring_text = stage_png(name + ".unwrap.png", seal.ring_text, seal.image_dpi, result);
    }
    if (settings_.mask) {
      const auto dpi = found.dpi ? std::optional(found.dpi->value) : std::nullopt;
      record.mask = stage_png(start + ".mask.png", found.mask(), dpi, result);
    }
    result.pages = {std::move(record)};

    if (!and_clean) return;
    const auto remove_seals = [&](io::Cleaner& cleaner) {
      if (!found.seals.empty()) cleaner.clean_page(0, *pixels, extraction.patches);
    };
    stage_clean(document().page_count() == 1 ? std::nullopt : std::optional(page), remove_seals, result);
    note_doubts(result.pages.front());
  } catch (const std::exception& error) {
    result.pages = {failure(page, cause_of(error))};
    result.files.clear();
  }
}

Result Reader::clean(std::span<const int> sealed_pages) {
  Result result;
  result.pages.emplace_back();
  // The pages were read by any of the workers. Reading the sealed ones again spares sending their pixels around.
  const auto remove_seals = [&](io::Cleaner& cleaner) {
    ExtractOptions options = settings_.extract;
    options.unwrap = false;
    for (const int page : sealed_pages) {
      const std::unique_ptr<Page> pixels = document().page(page - 1);
      cleaner.clean_page(page - 1, *pixels,
                         extract_page(*pixels, settings_.chosen_model(), options, {false, true}).patches);
    }
  };
  stage_clean({}, remove_seals, result);
  return result;
}

std::string Reader::stage_png(std::string suffix, const cv::Mat& image, std::optional<double> dpi,
                              Result& result) const {
  io::write_file(staged_ + suffix, io::encode_png(image, dpi));
  result.files.push_back({suffix, fingerprint(staged_ + suffix, Clock::modified)});
  return suffix;
}

/// A failure here leaves the seals that were found in the record.
void Reader::stage_clean(std::optional<int> only_page, const std::function<void(io::Cleaner&)>& remove_seals,
                         Result& result) {
  PageRecord& record = result.pages.front();
  try {
    SinglePage alone(document(), only_page.value_or(1) - 1);
    io::Document& sealed = only_page ? alone : document();
    const io::Format format = settings_.clean_format.value_or(sealed.format());
    const std::string suffix =
        fmt::format("{}.clean{}", only_page ? page_suffix(*only_page) : "", io::extension(format));
    const std::unique_ptr<io::Cleaner> cleaner = sealed.cleaner(format);
    remove_seals(*cleaner);
    for (const std::string& note : cleaner->write(staged_ + suffix)) record.notes.push_back(io::valid_utf8(note));
    result.files.push_back({suffix, fingerprint(staged_ + suffix, Clock::modified)});
    record.clean = suffix;
  } catch (const std::exception& error) {
    record.error = io::valid_utf8("no clean copy: " + cause_of(error));
  }
}

}  // namespace redseal::batch
