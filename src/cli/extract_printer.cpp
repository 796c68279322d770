#include "cli/extract_printer.hpp"

#include <fmt/format.h>

#include <set>

#include "batch/result_json.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace redseal::cli {
namespace {

using batch::Verdict;
using io::counted;
using io::printable;

/// For more documents than this, a line for each would bury the summary. The reports have them all.
constexpr std::size_t kMostListed = 20;

std::string describe(const batch::SealRecord& seal) {
  const std::string size = seal.size_mm.empty() ? fmt::format("{} x {} pixels", seal.box[2], seal.box[3])
                                                : fmt::format("{:.0f} mm", fmt::join(seal.size_mm, " x "));
  return fmt::format("{}{}, {}, score {:.2f}", seal.shape, seal.partial ? ", partial" : "", size, seal.score);
}

/// Errors and notes, each once: one cause can hit every page of a long document.
std::string remarks(const batch::Result& result) {
  std::string lines;
  std::set<std::string_view> said;
  for (const batch::PageRecord& record : result.pages) {
    const std::string page = record.page > 0 && result.page_count > 1 ? fmt::format(", page {}", record.page) : "";
    if (!record.error.empty() && said.insert(record.error).second) {
      lines += printable(fmt::format("{}{}: {}", result.input, page, record.error)) + '\n';
    }
    for (const std::string& note : record.notes) {
      if (said.insert(note).second) lines += printable(fmt::format("{}: {}", result.input, note)) + '\n';
    }
  }
  return lines;
}

}  // namespace

void ExtractPrinter::print(std::FILE* stream, const std::string& text) {
  if (text.empty()) return;
  if (bar_) bar_->clear();
  const bool written = std::fputs(text.c_str(), stream) >= 0 && std::fflush(stream) == 0;
  if (written || stream == stderr) return;
  throw_if_interrupted();
  io::fail_to("write to", "standard output");
}

void ExtractPrinter::waiting() {
  print(stderr, fmt::format("Waiting for another run that is using {}\n", printable(output_.native())));
}

void ExtractPrinter::started(std::size_t documents, std::size_t skipped_files) {
  total_ = documents;
  skipped_ = skipped_files;
  interruption_.emplace();
  bar_.emplace();
}

void ExtractPrinter::finished(const batch::Result& result, bool reused) {
  const batch::Findings findings(result);
  ++done_;
  ++verdicts_.at(static_cast<std::size_t>(findings.verdict()));
  reused_ += reused ? 1 : 0;
  with_errors_ += findings.error.empty() ? 0 : 1;
  pages_ += findings.pages_read;
  fresh_pages_ += reused ? 0 : findings.pages_read;
  grey_pages_ += findings.grey_pages.size();
  seals_ += findings.seals();

  if (json_) {
    print(stdout, batch::json_lines(result, output_));
  } else if (total_ <= kMostListed && findings.pages_read > 0) {
    print_findings(result, findings);
  }
  print(stderr, remarks(result));
}

void ExtractPrinter::print_findings(const batch::Result& result, const batch::Findings& findings) {
  const std::string doubts = findings.doubts();
  std::string text = fmt::format("{}: {}{}\n", printable(result.input),
                                 findings.seals() > 0 ? counted(findings.seals(), "seal") : name(findings.verdict()),
                                 doubts.empty() ? "" : " (" + doubts + ")");
  const std::string prefix = printable((output_ / result.prefix).native());
  std::string clean;
  for (const batch::PageRecord& record : result.pages) {
    const std::string page = result.page_count > 1 ? fmt::format("page {}: ", record.page) : "";
    for (const batch::SealRecord& seal : record.seals) {
      text += fmt::format("  {}{}{}\n", page, describe(seal), seal.image.empty() ? "" : "  " + prefix + seal.image);
    }
    if (!record.clean.empty()) clean = record.clean;
  }
  if (!clean.empty()) text += fmt::format("  clean copy: {}{}\n", prefix, clean);
  print(stdout, text);
}

void ExtractPrinter::working(double share) {
  throw_if_interrupted();
  bar_->update({total_, static_cast<double>(done_) + share, reused_, fresh_pages_});
}

void ExtractPrinter::stopped() {
  print(stderr, fmt::format("Stopped after {} of {}. The same command resumes.\n", done_, counted(total_, "document")));
}

void ExtractPrinter::summarise(const batch::Outcome& outcome) {
  std::vector<std::string> verdicts;
  for (const Verdict verdict : {Verdict::sealed, Verdict::no_seal, Verdict::unsure, Verdict::failed}) {
    const std::size_t count = verdicts_.at(static_cast<std::size_t>(verdict));
    if (count > 0)
      verdicts.push_back(fmt::format("{} {}{}", count, verdict == Verdict::no_seal ? "with " : "", name(verdict)));
  }
  std::string text = total_ == 0
                         ? "No documents found.\n"
                         : fmt::format("{} on {} in {}: {}.\n", counted(seals_, "seal"), counted(pages_, "page"),
                                       counted(total_, "document"), fmt::join(verdicts, ", "));
  const auto add = [&text](std::size_t count, std::string_view noun, std::string_view remark) {
    if (count > 0) text += fmt::format("{}{}.\n", counted(count, noun), remark);
  };
  add(with_errors_ - verdicts_.at(static_cast<std::size_t>(Verdict::failed)), "sealed document", " with errors");
  add(grey_pages_, "grey page", ", where a seal cannot be seen");
  add(skipped_, "file", " skipped as no document");
  add(reused_, "document", " unchanged since an earlier run");
  add(outcome.removed_outputs, "earlier output", " removed, which this run does not give");
  add(outcome.other_documents, "other document", " in the reports, from earlier runs");
  if (const auto& reports = outcome.reports; !reports.empty()) {
    text += "Reports: " + printable(reports.front().native());
    for (std::size_t index = 1; index < reports.size(); ++index) text += ", " + reports[index].filename().native();
    text += '\n';
  }
  print(json_ ? stderr : stdout, text);
}

}  // namespace redseal::cli
