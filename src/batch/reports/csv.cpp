#include "batch/reports/csv.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"

namespace redseal::batch {
namespace {

/// Excel in Chinese and Japanese also takes the full-width signs.
constexpr std::string_view kFormulaStarts[] = {"=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠"};

/// Excel would read "1-3" as a date and "1,234" as a number.
std::string page_list(const std::vector<int>& pages) { return fmt::to_string(fmt::join(pages, " ")); }

}  // namespace

std::string csv_text(std::string_view text) {
  if (text.empty()) return "";
  const std::string_view start = text.substr(std::min(text.find_first_not_of(' '), text.size()));
  const bool formula = std::ranges::any_of(kFormulaStarts, [&](auto sign) { return start.starts_with(sign); });
  std::string cell = formula ? "\"'" : "\"";
  for (const char letter : io::valid_utf8(text)) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::string documents_header() {
  return std::string(io::kByteOrderMark) +
         "input,verdict,pages,whole_seals,whole_seal_pages,partial_seals,partial_seal_pages,grey_pages,unsure_pages,"
         "failed_pages,error\r\n";
}

std::string document_row(const Result& result, const Findings& findings) {
  return fmt::format("{},{},{},{},{},{},{},{},{},{},{}\r\n", csv_text(result.input), name(findings.verdict()),
                     result.page_count, findings.whole_seals, page_list(findings.whole_pages), findings.partial_seals,
                     page_list(findings.partial_pages), page_list(findings.grey_pages),
                     page_list(findings.unsure_pages), page_list(findings.failed_pages), csv_text(findings.error));
}

std::string seals_header() {
  return std::string(io::kByteOrderMark) +
         "input,page,seal,shape,score,partial,x,y,width,height,width_mm,height_mm,ink,image\r\n";
}

std::string seal_rows(const Result& result) {
  std::string rows;
  for (const PageRecord& record : result.pages) {
    int number = 0;
    for (const SealRecord& seal : record.seals) {
      const std::string size_mm = seal.size_mm.empty() ? "," : fmt::to_string(fmt::join(seal.size_mm, ","));
      rows += fmt::format("{},{},{},{},{},{},{},{},{},{}\r\n", csv_text(result.input), record.page, ++number,
                          seal.shape, seal.score, seal.partial, fmt::join(seal.box, ","), size_mm, seal.ink,
                          csv_text(seal.image.empty() ? "" : result.prefix + seal.image));
    }
  }
  return rows;
}

}  // namespace redseal::batch
