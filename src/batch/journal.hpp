#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "batch/result.hpp"

namespace redseal::batch {

/// The latest result for each source, in append-only files. Memory holds only where each result is. A line that is torn
/// or damaged counts as never written.
class Journal {
 public:
  /// Reads every journal in `folder` and appends to the one called `name`, which no one else may be writing.
  Journal(const std::filesystem::path& folder, const std::string& name);

  std::optional<Result> find(const std::string& source) const;
  /// A result from before this run for a file of this stem and size, wherever it was.
  std::optional<Result> find_alike(const std::string& stem, std::uint64_t size) const;
  /// In the order written, but for the sources whose hashes are in `except`.
  void for_each(const std::function<void(const Result&)>& visit, const std::unordered_set<Hash>& except = {}) const;

  /// Both throw Error if the line cannot be written.
  void put(const Result& result);
  void erase(const std::string& source);

  /// Takes over the other journals, and drops outdated lines if they are many. No one else may be writing any of them.
  void compact() &&;

 private:
  struct Line {
    std::uint64_t offset = 0;
    std::uint32_t length = 0;
    std::uint32_t file = 0;
    std::uint32_t revision = 0;  ///< Orders the lines about one source across files.
    bool erased = false;
  };

  void load(std::uint32_t file);
  void append(Hash source, Hash likeness, std::string_view text);
  std::string read(const Line& line) const;
  std::optional<Result> find(Hash source) const;
  std::vector<Line> live_lines(const std::unordered_set<Hash>& except) const;

  std::vector<std::filesystem::path> files_;  ///< The first is our own.
  std::unordered_map<Hash, Line> lines_;
  std::unordered_map<Hash, Hash> alike_;
  std::size_t lines_written_ = 0;
  std::ofstream out_;
  std::uint64_t end_ = 0;
  bool ends_torn_ = false;
};

}  // namespace redseal::batch
