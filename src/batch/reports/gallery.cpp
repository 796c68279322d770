#include "batch/reports/gallery.hpp"

#include <fmt/core.h>

#include <cctype>
#include <nlohmann/json.hpp>

#include "io/format.hpp"
#include "io/text.hpp"

namespace redseal::embedded {
std::string_view gallery_html();
std::string_view gallery_js();
}  // namespace redseal::embedded

namespace redseal::batch {
namespace {

using nlohmann::json;

std::string url_of(std::string_view relative_path) {
  std::string url;
  for (const char letter : relative_path) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool plain = std::isalnum(byte) != 0 || std::string_view("/._-~").find(letter) != std::string_view::npos;
    url += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return url;
}

/// A name with "</script>" in it must not end the element that holds the data.
std::string without_markup(const std::string& json_text) {
  std::string safe;
  for (const char letter : json_text) safe += letter == '<' ? "\\u003c" : std::string_view(&letter, 1);
  return safe;
}

}  // namespace

std::string gallery_start() {
  return fmt::format("{}<script id=\"documents\" type=\"application/jsonl\">\n", embedded::gallery_html());
}

std::string gallery_entry(const Result& result, const Findings& findings, const std::filesystem::path& real_folder) {
  json entry;
  entry["name"] = io::valid_utf8(result.input);
  // A browser goes by the name, and would run a picture named a.html as a web page.
  if (findings.pages_read > 0 && io::named_as_document(result.source)) {
    entry["link"] = url_of(std::filesystem::path(result.source).lexically_relative(real_folder).native());
  }
  entry["verdict"] = name(findings.verdict());
  entry["pages"] = result.page_count;
  if (!findings.error.empty()) entry["error"] = findings.error;
  if (const std::string doubts = findings.doubts(); !doubts.empty()) entry["doubts"] = doubts;
  json& seals = entry["seals"] = json::array();
  for (const PageRecord& record : result.pages) {
    for (const SealRecord& seal : record.seals) {
      const std::string image = seal.image.empty() ? "" : url_of(result.prefix + seal.image);
      seals.push_back(json::array({record.page, seal.score, seal.shape, seal.partial, seal.size_mm, image}));
    }
  }
  return without_markup(entry.dump()) + '\n';
}

std::string gallery_end() {
  return fmt::format("</script>\n<script type=\"module\">\n{}</script>\n", embedded::gallery_js());
}

}  // namespace redseal::batch
