#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "batch/result.hpp"
#include "batch/settings.hpp"
#include "io/document.hpp"

namespace redseal::batch {

/// A worker's side of one document: reads its pages and stages their outputs. Each call returns its part of the
/// document's Result, with failures as records.
class Reader {
 public:
  /// Outputs are written to `staged` plus their suffixes.
  Reader(std::filesystem::path file, std::string staged, const Settings& settings);

  /// Counts the pages. A document of one page is finished at once; of a longer one, no page is returned.
  Result open();
  /// One page, from 1, of a longer document.
  Result read_page(int page);
  /// Writes a longer document without its seals. Returns one record whose `clean`, `notes` and `error` hold for all
  /// pages.
  Result clean(std::span<const int> sealed_pages);

 private:
  io::Document& document();
  std::unique_ptr<Page> decode(int page, Result& result);
  void extract(int page, bool and_clean, Result& result);
  std::string stage_png(std::string suffix, const cv::Mat& image, std::optional<double> dpi, Result& result) const;
  /// Of the whole document, or of `only_page` as a document of its own.
  void stage_clean(std::optional<int> only_page, const std::function<void(io::Cleaner&)>& remove_seals, Result& result);

  std::filesystem::path file_;
  std::string staged_;
  const Settings& settings_;
  std::unique_ptr<io::Document> document_;
};

}  // namespace redseal::batch
