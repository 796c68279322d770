#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batch/fingerprint.hpp"

namespace redseal::batch {

// A record names a file by its suffix, which follows Result::prefix. It is empty if there is no such file.

struct SealRecord {
  std::array<int, 4> box{};
  std::string shape;
  double score = 0;
  bool partial = false;
  std::vector<double> size_mm;  ///< Width and height, if known.
  std::string ink;
  std::string image;
  std::string ring_text;

  bool operator==(const SealRecord&) const = default;
};

struct PageRecord {
  int page = 0;   ///< 0 stands for a whole document that could not be opened.
  int width = 0;  ///< 0 if the page could not be read.
  int height = 0;
  double dpi = 0;  ///< 0 if unknown.
  std::string dpi_source;
  bool colour = true;
  bool unsure = false;
  std::vector<SealRecord> seals;
  std::string mask;
  std::string clean;
  std::vector<std::string> notes;
  std::string error;
  bool lasting = false;  ///< The error lies in the page, unlike a timeout or a full disk, which may pass.

  bool was_read() const { return width > 0; }
  bool operator==(const PageRecord&) const = default;
};

struct OutputFile {
  std::string suffix;
  Fingerprint content;

  bool operator==(const OutputFile&) const = default;
};

/// All that is known of one document: what a worker reports and the journal keeps.
struct Result {
  std::string input;   ///< Input::path().
  std::string source;  ///< Input::source().
  std::string stem;    ///< What the names of its outputs should begin with, below the output folder.
  std::string prefix;  ///< What they do begin with: the stem, unless that was taken.
  Hash settings = 0;
  Fingerprint content;
  int page_count = 0;
  std::vector<PageRecord> pages;  ///< Those chosen, in order.
  std::vector<OutputFile> files;

  /// The journal also lists the reports, to know them as redseal's. They have no pages.
  bool is_report() const { return pages.empty(); }
  bool operator==(const Result&) const = default;
};

/// The record of a page, or with page 0 of a document, that failed.
PageRecord failure(int page, std::string_view cause);

/// Adds a note if the page has a clean copy in which a seal may be left.
void note_doubts(PageRecord& record);

enum class Verdict { sealed, no_seal, unsure, failed };

constexpr std::string_view name(Verdict verdict) {
  constexpr std::string_view names[] = {"sealed", "no seal", "unsure", "failed"};
  return names[static_cast<int>(verdict)];
}

/// A document at a glance. The lists hold page numbers.
struct Findings {
  explicit Findings(const Result& result);

  int whole_seals = 0;
  int partial_seals = 0;
  int pages_read = 0;
  int pages_left_out = 0;  ///< By --pages.
  std::vector<int> whole_pages;
  std::vector<int> partial_pages;
  std::vector<int> grey_pages;
  std::vector<int> unsure_pages;
  std::vector<int> failed_pages;
  std::string error;  ///< The first.

  int seals() const { return whole_seals + partial_seals; }
  /// "No seal" only when every page was read, in colour, and nothing on it came close.
  Verdict verdict() const;
  /// Why some of the pages that were read or left out prove nothing; empty if all do.
  std::string doubts() const;
};

/// Whether any page has an error.
bool has_failed(const Result& result);

}  // namespace redseal::batch
