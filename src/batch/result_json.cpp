#include "batch/result_json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/text.hpp"

namespace redseal::batch {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fingerprint, size, time, hash)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OutputFile, suffix, content)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SealRecord, box, shape, score, partial, size_mm, ink, image, ring_text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PageRecord, page, width, height, dpi, dpi_source, colour, unsure, seals, mask, clean,
                                   notes, error, lasting)

namespace {

using nlohmann::json;
using nlohmann::ordered_json;
using ByteValues = std::vector<std::uint8_t>;

bool is_utf8(const std::string& bytes) { return io::valid_utf8(bytes) == bytes; }

/// A JSON string holds only Unicode, and a path holds any bytes.
json from_path(const std::string& path) {
  return is_utf8(path) ? json(path) : json(ByteValues(path.begin(), path.end()));
}

std::string to_path(const json& value) {
  if (value.is_string()) return value;
  const ByteValues bytes = value;
  return {bytes.begin(), bytes.end()};
}

bool stays_inside(const std::string& name) {
  return !name.starts_with('/') && ('/' + name).find("/../") == std::string::npos;
}

bool stays_inside(const Result& result) {
  const auto is_plain = [](const OutputFile& file) { return file.suffix.find('/') == std::string::npos; };
  return stays_inside(result.stem) && stays_inside(result.prefix) && std::ranges::all_of(result.files, is_plain);
}

template <class Value>
ordered_json null_unless(bool known, const Value& value) {
  return known ? ordered_json(value) : ordered_json();
}

ordered_json public_seal(const SealRecord& seal, const std::string& prefix) {
  ordered_json out;
  out["box"] = seal.box;
  out["shape"] = seal.shape;
  out["score"] = seal.score;
  out["partial"] = seal.partial;
  out["size_mm"] = null_unless(!seal.size_mm.empty(), seal.size_mm);
  out["ink"] = seal.ink;
  out["image"] = null_unless(!seal.image.empty(), prefix + seal.image);
  if (!seal.ring_text.empty()) out["unwrap"] = prefix + seal.ring_text;
  return out;
}

void add_page(ordered_json& out, const PageRecord& record, const std::string& prefix) {
  out["width"] = record.width;
  out["height"] = record.height;
  const auto whole_dpi = static_cast<std::int64_t>(record.dpi);
  out["dpi"] =
      static_cast<double>(whole_dpi) == record.dpi ? null_unless(whole_dpi > 0, whole_dpi) : ordered_json(record.dpi);
  out["dpi_source"] = null_unless(record.dpi > 0, record.dpi_source);
  out["colour"] = record.colour;
  out["unsure"] = record.unsure;
  ordered_json& seals = out["seals"] = ordered_json::array();
  for (const SealRecord& seal : record.seals) seals.push_back(public_seal(seal, prefix));
  if (!record.mask.empty()) out["mask"] = prefix + record.mask;
  if (!record.clean.empty()) out["clean"] = prefix + record.clean;
  if (!record.notes.empty()) out["notes"] = record.notes;
}

}  // namespace

std::string encode(const Result& result) {
  json out;
  out["input"] = from_path(result.input);
  out["source"] = from_path(result.source);
  out["stem"] = result.stem;
  out["prefix"] = result.prefix;
  out["settings"] = result.settings;
  out["content"] = result.content;
  out["page_count"] = result.page_count;
  out["pages"] = result.pages;
  out["files"] = result.files;
  return out.dump();
}

std::optional<Result> decode(std::string_view text) {
  try {
    const json in = json::parse(text);
    Result result{.input = to_path(in.at("input")),
                  .source = to_path(in.at("source")),
                  .stem = in.at("stem"),
                  .prefix = in.at("prefix"),
                  .settings = in.at("settings"),
                  .content = in.at("content"),
                  .page_count = in.at("page_count"),
                  .pages = in.at("pages"),
                  .files = in.at("files")};
    if (stays_inside(result)) return result;
    return {};
  } catch (const json::exception&) {
    return {};
  }
}

std::string json_lines(const Result& result, const std::filesystem::path& output_folder) {
  const std::string prefix = io::valid_utf8((output_folder / result.prefix).native());
  std::string lines;
  for (const PageRecord& record : result.pages) {
    ordered_json out;
    out["input"] = io::valid_utf8(result.input);
    if (!is_utf8(result.input)) out["input_bytes"] = ByteValues(result.input.begin(), result.input.end());
    if (record.page > 0) out["page"] = record.page;
    if (record.was_read()) add_page(out, record, prefix);
    if (!record.error.empty()) out["error"] = record.error;
    lines += out.dump() + '\n';
  }
  return lines;
}

}  // namespace redseal::batch
