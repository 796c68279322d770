#pragma once

#include <optional>

#include "batch/fingerprint.hpp"
#include "batch/page_ranges.hpp"
#include "io/format.hpp"
#include "redseal/model.hpp"
#include "redseal/options.hpp"

namespace redseal::batch {

/// All that decides what becomes of a document.
struct Settings {
  std::optional<Model> model;  ///< The built-in one if empty.
  ExtractOptions extract;
  ReadOptions read;
  PageRanges pages;
  bool report_only = false;
  bool mask = false;
  bool clean = false;
  std::optional<io::Format> clean_format;  ///< The input's if empty.

  Model chosen_model() const { return model ? *model : Model::builtin(); }
  /// Whether a document of several pages gets a clean copy of each, because the format holds only one.
  bool cleans_each_page() const {
    return clean_format && clean_format != io::Format::pdf && clean_format != io::Format::tiff;
  }
};

/// Differs whenever the results could, also between versions of redseal. The password is no part of it.
Hash hash_of(const Settings& settings);

}  // namespace redseal::batch
