#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batch/fingerprint.hpp"
#include "io/document.hpp"
#include "training/annotations/corrections.hpp"

namespace redseal::studio {

/// Changes when any of some files is written, made or removed.
using Stamp = std::vector<std::optional<batch::Fingerprint>>;
Stamp stamp_of(std::span<const std::filesystem::path> files);

/// A document in the studio's folder, or one that was dropped on the page and lives in memory only.
struct Scan {
  std::filesystem::path folder;  ///< Absolute, without links.
  std::string name;              ///< Relative to `folder`.
  std::shared_ptr<const io::Bytes> dropped{};

  /// Both throw a Refusal if a link leads out of the folder.
  std::unique_ptr<io::Document> open(const ReadOptions& options) const;
  training::PageAddress address(int page) const;

  /// Of the document and of the page's corrections.
  Stamp stamp(int page) const;
};

/// The documents in and below `folder`, without corrections, masks, hidden files and links that lead out of it.
std::vector<Scan> find_scans(const std::filesystem::path& folder);

}  // namespace redseal::studio
