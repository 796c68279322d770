#include "batch/result.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"

namespace redseal::batch {

PageRecord failure(int page, std::string_view cause) {
  PageRecord record;
  record.page = page;
  record.error = cause.empty() ? "the file cannot be read" : io::valid_utf8(cause);
  return record;
}

void note_doubts(PageRecord& record) {
  if (record.clean.empty()) return;
  if (!record.colour) record.notes.emplace_back("a grey page is in the clean copy as it was, with any seals");
  if (record.unsure) record.notes.emplace_back("a doubtful mark is still in the clean copy");
}

Findings::Findings(const Result& result) {
  pages_left_out = std::max(result.page_count - static_cast<int>(result.pages.size()), 0);
  for (const PageRecord& record : result.pages) {
    const auto partial = static_cast<int>(std::ranges::count(record.seals, true, &SealRecord::partial));
    const int whole = static_cast<int>(record.seals.size()) - partial;
    whole_seals += whole;
    partial_seals += partial;
    pages_read += record.was_read() ? 1 : 0;
    if (whole > 0) whole_pages.push_back(record.page);
    if (partial > 0) partial_pages.push_back(record.page);
    if (!record.colour) grey_pages.push_back(record.page);
    if (record.unsure) unsure_pages.push_back(record.page);
    if (!record.error.empty() && record.page > 0) failed_pages.push_back(record.page);
    if (error.empty()) error = record.error;
  }
}

Verdict Findings::verdict() const {
  if (seals() > 0) return Verdict::sealed;
  if (!error.empty()) return Verdict::failed;
  return doubts().empty() ? Verdict::no_seal : Verdict::unsure;
}

std::string Findings::doubts() const {
  std::vector<std::string> doubts;
  if (!grey_pages.empty()) doubts.push_back(io::counted(grey_pages.size(), "grey page"));
  if (!unsure_pages.empty()) {
    doubts.push_back(io::counted(unsure_pages.size(), "page") + " with a doubtful mark");
  }
  if (pages_left_out > 0) doubts.push_back(io::counted(pages_left_out, "page") + " not examined");
  return fmt::to_string(fmt::join(doubts, "; "));
}

bool has_failed(const Result& result) {
  return std::ranges::any_of(result.pages, [](const PageRecord& record) { return !record.error.empty(); });
}

}  // namespace redseal::batch
