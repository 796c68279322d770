#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "batch/descriptor.hpp"
#include "batch/journal.hpp"

namespace redseal::batch {

/// One of several runs that share a list of inputs and an output folder.
struct Shard {
  int number = 1;  ///< From 1.
  int count = 1;
};

/// The folder of results, locked while this object lives.
///
/// Files are written in a hidden staging folder, recorded in the journal, and only then moved to free names. So
/// whenever a run is killed, every file that it left outside the staging folder is on record. Only a file whose content
/// is still as recorded is ever removed, and none is overwritten.
class OutputFolder {
 public:
  /// If another run has the folder, calls `on_wait` and waits for it. Different shards do not wait for each other.
  OutputFolder(std::filesystem::path folder, std::optional<Shard> shard, const std::function<void()>& on_wait);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  const std::filesystem::path& path() const { return path_; }
  const std::filesystem::path& staging() const { return staging_; }
  Journal& journal() { return *journal_; }

  std::filesystem::path path_of(const Result& result, const OutputFile& file) const;
  /// Whether this output is there as it was written. Updates its recorded time, as still_matches() does.
  bool holds(const Result& result, OutputFile& file) const;

  /// Removes the outputs of `earlier`, sets `result.prefix`, records the result and moves its files into place from
  /// `staged` plus their suffixes.
  /// Returns how many earlier outputs went without a successor.
  std::size_t commit(Result& result, const std::string& staged, std::optional<Result> earlier);

 private:
  void remove_outputs(Result& result) const;
  std::string make_folders(const std::filesystem::path& relative) const;
  std::string free_prefix(const Result& result) const;

  std::filesystem::path path_;
  std::filesystem::path staging_;
  Descriptor folder_lock_;
  Descriptor shard_lock_;
  std::optional<Journal> journal_;
};

}  // namespace redseal::batch
