#include "training/annotations/folder.hpp"

#include <fmt/core.h>

#include <tuple>

#include "io/format.hpp"
#include "redseal/error.hpp"
#include "training/annotations/words.hpp"

namespace redseal::training {
namespace fs = std::filesystem;
namespace {

void list_into(Paths& files, const fs::path& folder, std::set<fs::path>& entered) {
  std::error_code error;
  const fs::directory_iterator listing(folder, error);
  if (error) throw Error(fmt::format("{}: {}", folder.string(), error.message()));
  if (!entered.insert(fs::canonical(folder)).second) return;
  for (const fs::directory_entry& entry : std::set(fs::begin(listing), fs::end(listing))) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || name == "__MACOSX") continue;
    if (entry.is_directory(error)) {
      list_into(files, entry, entered);
    } else {
      files.push_back(entry);
    }
  }
}

/// How many names at the end of two paths are the same.
int shared_ending(const fs::path& a, const fs::path& b) {
  int count = 0;
  for (auto i = a.end(), j = b.end(); i != a.begin() && j != b.begin() && *--i == *--j;) ++count;
  return count;
}

bool is_within(const fs::path& file, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first == folder.end();
}

/// Higher for the likelier image. labels/val/a.txt means images/val/a.jpg, not images/train/a.jpg.
auto likelihood(const fs::path& image, const fs::path& annotation, const fs::path& written) {
  const fs::path folder = image.parent_path();
  const std::string folder_name = folded(folder.filename().string());
  return std::tuple(shared_ending(image, written), shared_ending(folder, annotation.parent_path()),
                    !folder_name.empty() && folded(annotation.stem().string()).ends_with(folder_name),
                    is_one_of(folder_name, {"images", "jpegimages"}), -std::distance(image.begin(), image.end()));
}

fs::path likeliest(Paths images, const fs::path& annotation, const fs::path& written) {
  const auto rank = [&](const fs::path& image) { return likelihood(image, annotation, written); };
  std::ranges::stable_sort(images, std::greater(), rank);
  if (images.size() > 1 && rank(images[0]) == rank(images[1]))
    throw Error(fmt::format("it could belong to {} or to {}", images[0].string(), images[1].string()));
  return images.front();
}

}  // namespace

Paths list_files(const fs::path& folder) {
  Paths files;
  std::set<fs::path> entered;
  list_into(files, folder, entered);
  return files;
}

PageName split_page(const std::string& name) {
  constexpr std::size_t kMostDigits = 6;
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  if (digits == name.size() || name.size() - digits > kMostDigits) return {name, std::nullopt};
  for (const std::string_view separator : {".p", "#page="}) {
    if (name.substr(0, digits).ends_with(separator))
      return {name.substr(0, digits - separator.size()), std::stoi(name.substr(digits))};
  }
  return {name, std::nullopt};
}

void ImageIndex::add(const fs::path& image) {
  by_normal_path_[image.lexically_normal()] = image;
  for (const std::string& name : std::set{folded(image.filename().string()), folded(image.stem().string())}) {
    by_name_[name].insert(image);
    by_place_[image.parent_path() / name].push_back(image);
  }
}

std::optional<FoundImage> ImageIndex::at(const fs::path& file) const {
  const PageName name = split_page(file.lexically_normal());
  const auto listed = by_normal_path_.find(name.document);
  if (listed != by_normal_path_.end()) return FoundImage{listed->second, name.page};
  std::error_code unusable_path;
  if (!io::named_as_document(name.document) || !fs::is_regular_file(name.document, unusable_path)) return std::nullopt;
  return FoundImage{name.document, name.page};
}

bool ImageIndex::has_beside(const fs::path& file) const {
  return by_place_.contains(file.parent_path() / folded(file.stem().string())) ||
         by_place_.contains(file.parent_path() / folded(split_page(file.stem()).document));
}

std::optional<FoundImage> ImageIndex::beside(const fs::path& annotation, const std::string& name) const {
  for (const PageName& reading : {PageName{name, std::nullopt}, split_page(name)}) {
    const auto found = by_place_.find(annotation.parent_path() / folded(reading.document));
    if (found != by_place_.end()) return FoundImage{likeliest(found->second, annotation, name), reading.page};
  }
  return std::nullopt;
}

Paths ImageIndex::around(const fs::path& annotation, const std::string& name) const {
  const auto named = by_name_.find(folded(name));
  if (named == by_name_.end()) return {};
  Paths images;
  for (fs::path folder = annotation; images.empty() && folder.has_relative_path();) {
    folder = folder.parent_path();
    auto image = named->second.lower_bound(folder);
    for (; image != named->second.end() && is_within(*image, folder); ++image) images.push_back(*image);
  }
  return images;
}

std::optional<FoundImage> ImageIndex::nearest(const fs::path& annotation, const fs::path& written) const {
  const std::string name = written.filename();
  for (const PageName& reading : {PageName{name, std::nullopt}, split_page(name)}) {
    const Paths images = around(annotation, reading.document);
    if (!images.empty()) return FoundImage{likeliest(images, annotation, written), reading.page};
  }
  return std::nullopt;
}

}  // namespace redseal::training
