#include "batch/journal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <tuple>
#include <utility>

#include "batch/result_json.hpp"
#include "io/files.hpp"
#include "redseal/error.hpp"

namespace redseal::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExtension = ".journal";
constexpr std::string_view kMagic = "redseal journal ";
constexpr std::string_view kHeader = "redseal journal 1";

// A line is four hexadecimal fields, so that loading parses no JSON, and then the result; none if it was erased.
enum Field { kChecksum, kSource, kLikeness, kRevision, kFieldCount };
constexpr std::size_t kFieldWidth = 17;
constexpr std::size_t kTextStart = kFieldCount * kFieldWidth;

/// Rewriting a journal waits for the disk, which is not worth it for fewer outdated lines.
constexpr std::size_t kFewLines = 200;

std::uint64_t field(std::string_view line, Field which) {
  std::uint64_t value = 0;
  const char* start = line.data() + which * kFieldWidth;
  std::from_chars(start, start + kFieldWidth, value, 16);
  return value;
}

bool is_intact(std::string_view line) {
  return line.size() >= kTextStart && field(line, kChecksum) == hash_of(line.substr(kFieldWidth));
}

std::optional<Result> result_in(std::string_view line) {
  return is_intact(line) ? decode(line.substr(kTextStart)) : std::nullopt;
}

Hash likeness_of(const std::string& stem, std::uint64_t size) { return hash_of(fmt::format("{} {}", size, stem)); }

}  // namespace

Journal::Journal(const fs::path& folder, const std::string& name) : files_{folder / (name + std::string(kExtension))} {
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (file.extension() == kExtension && file != files_.front()) files_.push_back(file);
  }
  std::sort(files_.begin() + 1, files_.end());
  std::error_code missing;
  if (fs::file_size(files_.front(), missing) == 0 || missing == std::errc::no_such_file_or_directory) {
    io::write_file(files_.front(), fmt::format("{}\n", kHeader));
  }
  for (std::uint32_t file = 0; file < files_.size(); ++file) load(file);
  out_.open(files_.front(), std::ios::binary | std::ios::app);
  if (!out_) io::fail_to("write", files_.front());
  end_ = fs::file_size(files_.front());
}

void Journal::load(std::uint32_t file) {
  std::ifstream in(files_[file], std::ios::binary);
  if (!in) io::fail_to("read", files_[file]);
  std::string text;
  if (std::getline(in, text) && text != kHeader) {
    const char* fault = text.starts_with(kMagic) ? "is from another version of redseal" : "is damaged";
    throw Error(fmt::format("{} {}; choose another output folder", files_[file].string(), fault));
  }
  for (std::uint64_t offset = text.size() + 1; std::getline(in, text); offset += text.size() + 1) {
    if (file == 0) ends_torn_ = in.eof();
    if (!is_intact(text)) continue;
    ++lines_written_;
    const Line line{offset, static_cast<std::uint32_t>(text.size()), file,
                    static_cast<std::uint32_t>(field(text, kRevision)), text.size() == kTextStart};
    Line& latest = lines_[field(text, kSource)];
    if (line.revision < latest.revision) continue;
    latest = line;
    alike_[field(text, kLikeness)] = field(text, kSource);
  }
}

void Journal::append(Hash source, Hash likeness, std::string_view text) {
  Line& latest = lines_[source];
  const std::uint32_t revision = latest.revision + 1;
  const std::string body = fmt::format("{:016x} {:016x} {:016x} {}", source, likeness, revision, text);
  const std::string line = fmt::format("{:016x} {}", hash_of(body), body);
  if (std::exchange(ends_torn_, false)) {
    out_ << '\n';
    ++end_;
  }
  if (!(out_ << line << '\n' << std::flush)) io::fail_to("write", files_.front());
  latest = {end_, static_cast<std::uint32_t>(line.size()), 0, revision, text.empty()};
  end_ += line.size() + 1;
  ++lines_written_;
}

void Journal::put(const Result& result) {
  append(hash_of(result.source), likeness_of(result.stem, result.content.size), encode(result));
}

void Journal::erase(const std::string& source) { append(hash_of(source), 0, ""); }

std::string Journal::read(const Line& line) const {
  io::Bytes bytes(line.length);
  io::InputFile(files_[line.file]).read(line.offset, bytes);
  return std::string(io::as_text(bytes));
}

std::optional<Result> Journal::find(Hash source) const {
  const auto found = lines_.find(source);
  if (found == lines_.end() || found->second.erased) return {};
  return result_in(read(found->second));
}

std::optional<Result> Journal::find(const std::string& source) const { return find(hash_of(source)); }

std::optional<Result> Journal::find_alike(const std::string& stem, std::uint64_t size) const {
  const auto found = alike_.find(likeness_of(stem, size));
  return found == alike_.end() ? std::nullopt : find(found->second);
}

std::vector<Journal::Line> Journal::live_lines(const std::unordered_set<Hash>& except) const {
  std::vector<Line> live;
  for (const auto& [source, line] : lines_) {
    if (!line.erased && !except.contains(source)) live.push_back(line);
  }
  std::ranges::sort(live, {}, [](const Line& line) { return std::tuple(line.file, line.offset); });
  return live;
}

void Journal::for_each(const std::function<void(const Result&)>& visit, const std::unordered_set<Hash>& except) const {
  for (const Line& line : live_lines(except)) {
    if (const std::optional<Result> result = result_in(read(line))) visit(*result);
  }
}

void Journal::compact() && {
  if (files_.size() == 1 && lines_written_ <= 2 * lines_.size() + kFewLines) return;
  io::AtomicFile fresh(files_.front(), {.sync = true});
  fresh.append(io::as_bytes(fmt::format("{}\n", kHeader)));
  for (const Line& line : live_lines({})) fresh.append(io::as_bytes(read(line) + '\n'));
  fresh.commit();
  for (std::size_t file = 1; file < files_.size(); ++file) fs::remove(files_[file]);
}

}  // namespace redseal::batch
