#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "redseal/options.hpp"
#include "training/annotations/annotation.hpp"
#include "training/annotations/classes.hpp"
#include "training/annotations/corrections.hpp"
#include "training/annotations/legend.hpp"

namespace redseal::training {

/// All the files that say something about one page.
struct PageSources {
  std::filesystem::path image;  ///< Or the annotation that embeds it.
  std::optional<int> page;
  std::optional<Annotation> annotation;
  std::filesystem::path mask;
  std::shared_ptr<const Legend> legend;  ///< Set with `mask`.
  std::filesystem::path scribbles;
  std::vector<PageAddress> corrections;
};

struct FolderSources {
  std::vector<PageSources> pages;  ///< By path and page.
  std::set<std::string> classes;
  std::vector<std::string> notes;
};

/// Pairs the annotations in and below `folder` with their images. Throws Error, naming the file.
FolderSources find_sources(const std::filesystem::path& folder);

/// Decodes the page, and lays its annotation, mask, scribbles and corrections over each other in that order.
LabelledPage load_page(const PageSources& sources, const Classes& classes, const ReadOptions& options);

}  // namespace redseal::training
