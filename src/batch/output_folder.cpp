#include "batch/output_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <set>

#include "batch/inputs.hpp"
#include "io/files.hpp"

namespace redseal::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStagingExtension = ".staging";

/// Seals are as good as signatures, so a new folder is its owner's alone. One that exists keeps its permissions.
void create_private_folder(const fs::path& folder) {
  const fs::path named = folder.has_filename() ? folder : folder.parent_path();
  std::error_code failure;
  if (named.has_parent_path()) fs::create_directories(named.parent_path(), failure);
  errno = failure.value();
  if (failure || (mkdir(folder.c_str(), S_IRWXU) != 0 && !(errno == EEXIST && fs::is_directory(folder)))) {
    io::fail_to("create the folder", folder);
  }
}

void create_folder(const fs::path& folder) {
  if (mkdir(folder.c_str(), ACCESSPERMS) != 0 && errno != EEXIST) io::fail_to("create the folder", folder);
}

/// The system releases the lock however the process ends.
Descriptor lock(const fs::path& file, int mode, const std::function<void()>& on_wait) {
  Descriptor descriptor(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE));
  if (!descriptor) io::fail_to("write", file);
  if (flock(descriptor.number(), mode | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) on_wait();
    if (flock(descriptor.number(), mode) != 0) io::fail_to("lock", file);
  }
  return descriptor;
}

std::string numbered(const std::string& name, int number) {
  return number == 1 ? name : fmt::format("{}~{}", name, number);
}

}  // namespace

OutputFolder::OutputFolder(fs::path folder, std::optional<Shard> shard, const std::function<void()>& on_wait)
    : path_(std::move(folder)) {
  const fs::path state = path_ / kStateFolder;
  const std::string name = shard ? fmt::format("shard-{}-of-{}", shard->number, shard->count) : "main";
  staging_ = state / (name + std::string(kStagingExtension));
  create_private_folder(path_);
  create_folder(state);
  folder_lock_ = lock(state / "lock", shard ? LOCK_SH : LOCK_EX, on_wait);
  if (shard) shard_lock_ = lock(state / (name + ".lock"), LOCK_EX, on_wait);

  for (const fs::path& left : fs::directory_iterator(state)) {
    const bool abandoned =
        left.extension() == kStagingExtension || left.extension() == ".lock" || io::is_temporary(left);
    if (shard ? left == staging_ : abandoned) fs::remove_all(left);
  }
  journal_.emplace(state, name);
  create_folder(staging_);
}

OutputFolder::~OutputFolder() {
  std::error_code left_to_the_next_run;
  fs::remove_all(staging_, left_to_the_next_run);
}

fs::path OutputFolder::path_of(const Result& result, const OutputFile& file) const {
  return path_ / (result.prefix + file.suffix);
}

bool OutputFolder::holds(const Result& result, OutputFile& file) const {
  return still_matches(path_of(result, file), Clock::modified, file.content);
}

void OutputFolder::remove_outputs(Result& result) const {
  for (OutputFile& file : result.files) {
    const fs::path path = path_of(result, file);
    // A power cut can leave a file empty that was written just before.
    const std::optional<Fingerprint> now = glance(path, Clock::modified);
    if (!now || (now->size > 0 && !holds(result, file))) continue;
    if (unlink(path.c_str()) != 0) io::fail_to("remove", path);
  }
}

/// Returns the folder that was made or found. It has another name where a file or a link is in the way.
std::string OutputFolder::make_folders(const fs::path& relative) const {
  std::string made;
  for (const fs::path& part : relative) {
    for (int number = 1;; ++number) {
      const std::string folder = made + numbered(part, number);
      create_folder(path_ / folder);
      if (!fs::is_directory(fs::symlink_status(path_ / folder))) continue;
      made = folder + '/';
      break;
    }
  }
  return made;
}

std::string OutputFolder::free_prefix(const Result& result) const {
  if (result.files.empty()) return result.stem;
  const fs::path stem = result.stem;
  const std::string wanted = make_folders(stem.parent_path()) + stem.filename().native();
  for (int number = 1;; ++number) {
    std::string prefix = numbered(wanted, number);
    const auto is_taken = [&](const OutputFile& file) {
      return fs::exists(fs::symlink_status(path_ / (prefix + file.suffix)));
    };
    if (std::ranges::none_of(result.files, is_taken)) return prefix;
  }
}

std::size_t OutputFolder::commit(Result& result, const std::string& staged, std::optional<Result> earlier) {
  const bool replaces = earlier && !earlier->files.empty();
  if (replaces && has_failed(result)) {
    // If the input is gone or out of reach, its outputs may be all that is left of it.
    if (!glance(result.source, Clock::changed)) return 0;
    // Nor does a forgotten password make them stale.
    if (Findings(result).pages_read == 0 && still_matches(result.source, Clock::changed, earlier->content)) return 0;
  }
  if (replaces) remove_outputs(*earlier);
  result.prefix = free_prefix(result);
  journal_->put(result);
  for (const OutputFile& file : result.files) io::move_to_free_name(staged + file.suffix, path_of(result, file));
  if (!replaces) return 0;
  // A fresh run would not have made a folder that is empty now.
  fs::path folder = fs::path(earlier->prefix).parent_path();
  while (!folder.empty() && rmdir((path_ / folder).c_str()) == 0) folder = folder.parent_path();
  std::set<std::string_view> written;
  for (const OutputFile& file : result.files) written.insert(file.suffix);
  return std::ranges::count_if(earlier->files, [&](const OutputFile& file) { return !written.contains(file.suffix); });
}

}  // namespace redseal::batch
