#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace redseal::batch {

/// The hidden folder in which an output folder keeps its journal. No walk enters one.
constexpr std::string_view kStateFolder = ".redseal";

/// A folder that holds inputs. Each path ends in a slash, or is empty.
struct Place {
  std::string given;  ///< As the user wrote it.
  std::string real;   ///< Absolute, without links.
  std::string root;   ///< The real path of the folder that was named, or of the one that holds a named file.
  std::string below;  ///< From `root` to here.
};

/// A file to read. Small, since there may be a million.
struct Input {
  std::shared_ptr<const Place> place;
  std::string name;
  bool named = false;       ///< By the user, rather than found in a folder.
  std::error_code error{};  ///< Why this file or folder cannot be looked at.

  /// As given, or as found under a given folder.
  std::string path() const { return place->given + name; }
  /// The same from any working directory.
  std::string source() const { return place->real + name; }
};

struct Listing {
  std::vector<Input> inputs;
  std::size_t skipped = 0;  ///< Files in folders that are no documents.
};

/// Every named file, and the documents in and below every named folder in the order of their names; each once. Damaged
/// and unsupported documents are listed too. A walk that comes upon the folder `excluded` stays out of it.
Listing list_inputs(const std::vector<std::string>& operands, const std::filesystem::path& excluded = {});

/// The paths in the text of a file list: one a line or, if it has any, between NUL bytes.
std::vector<std::string> split_file_list(std::string_view text);

}  // namespace redseal::batch
