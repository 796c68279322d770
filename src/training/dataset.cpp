#include "training/dataset.hpp"

#include <fmt/core.h>

#include "training/annotations/sources.hpp"
#include "training/annotations/words.hpp"

namespace redseal::training {
namespace {

/// A mistyped label would turn every seal into a negative.
void check_labels(const std::vector<std::string>& labels, const std::vector<FolderSources>& folders) {
  std::set<std::string> classes;
  bool pictures = false;
  for (const FolderSources& folder : folders) {
    classes.insert(folder.classes.begin(), folder.classes.end());
    for (const PageSources& page : folder.pages) pictures = pictures || !page.mask.empty() || !page.scribbles.empty();
  }
  for (const std::string& label : labels) {
    const bool known =
        std::ranges::any_of(classes, [&](const std::string& name) { return folded(name) == folded(label); });
    if (!known && !(pictures && (classes.empty() || named_as_value(label))))
      throw Error(fmt::format("no annotation has the class \"{}\"; found {}", label, list_classes(classes)));
  }
}

/// Says which classes were taken, unless that is obvious.
void note_classes(Dataset& dataset, const std::set<std::string>& found, const Classes& classes) {
  std::set<std::string> seals;
  std::set<std::string> others;
  for (const std::string& name : found) {
    if (classes.role(name) == Role::seal) seals.insert(name);
    if (classes.role(name) == Role::other) others.insert(name);
  }
  if (others.empty() && seals.size() <= 1 && std::ranges::all_of(seals, named_as_seal)) return;
  dataset.notes.push_back(
      fmt::format("Classes taken as seals: {}. Other classes: {}.", list_classes(seals), list_classes(others)));
}

std::string name_of(const PageSources& sources) {
  const bool paged = sources.page > 1 || (sources.page && folded(sources.image.extension().string()) == ".pdf");
  return paged ? fmt::format("{}, page {}", sources.image.string(), *sources.page) : sources.image.string();
}

std::vector<std::filesystem::path> files_of(const PageSources& sources) {
  std::vector files{sources.image, sources.mask, sources.scribbles};
  if (sources.annotation) files.push_back(sources.annotation->file);
  for (const PageAddress& address : sources.corrections)
    std::ranges::copy(correction_files(address), std::back_inserter(files));
  std::erase(files, "");
  return files;
}

}  // namespace

Dataset read_dataset(std::span<const std::filesystem::path> folders, const DataOptions& options) {
  std::vector<FolderSources> found;
  for (const std::filesystem::path& folder : folders) found.push_back(find_sources(folder));
  check_labels(options.labels, found);
  const bool seals_are_named = std::ranges::any_of(
      found, [](const FolderSources& folder) { return std::ranges::any_of(folder.classes, named_as_seal); });

  Dataset dataset;
  std::set<std::pair<std::filesystem::path, int>> seen;  // A page given twice could be both learned and held out.
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto classes = in_file(
        folders[i], [&] { return std::make_shared<const Classes>(found[i].classes, options.labels, seals_are_named); });
    dataset.notes.insert(dataset.notes.end(), found[i].notes.begin(), found[i].notes.end());
    note_classes(dataset, found[i].classes, *classes);
    for (PageSources& page : found[i].pages) {
      if (!seen.emplace(std::filesystem::absolute(page.image).lexically_normal(), page.page.value_or(1)).second)
        continue;
      const auto sources = std::make_shared<const PageSources>(std::move(page));
      dataset.examples.push_back(
          {name_of(*sources), [sources, classes, read = options.read] { return load_page(*sources, *classes, read); },
           files_of(*sources), i});
    }
  }
  return dataset;
}

Dataset require_dataset(std::span<const std::filesystem::path> folders, const DataOptions& options) {
  Dataset dataset = read_dataset(folders, options);
  if (dataset.examples.empty()) throw Error(fmt::format("{}: no annotated page was found", list_folders(folders)));
  return dataset;
}

std::string list_folders(std::span<const std::filesystem::path> folders) {
  std::string list;
  for (const std::filesystem::path& folder : folders) list += (list.empty() ? "" : ", ") + folder.string();
  return list;
}

}  // namespace redseal::training
