#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace redseal::training {

using Paths = std::vector<std::filesystem::path>;

/// The files in and below `folder`, in order, without hidden ones. Follows links, but enters no folder twice.
Paths list_files(const std::filesystem::path& folder);

/// A name that may end in a page: "a.pdf.p2", "a.p2" or "a.pdf#page=2".
struct PageName {
  std::string document;
  std::optional<int> page;
};
PageName split_page(const std::string& name);

struct FoundImage {
  std::filesystem::path file;
  std::optional<int> page;
};

/// Finds the image that an annotation means, although exports get moved, renamed and converted.
class ImageIndex {
 public:
  void add(const std::filesystem::path& image);

  /// The image at exactly this path, which may lie outside the folder.
  std::optional<FoundImage> at(const std::filesystem::path& file) const;
  /// Whether an image beside `file` shares its name.
  bool has_beside(const std::filesystem::path& file) const;
  /// The image called `name`, with or without its extension, in the annotation's own folder.
  std::optional<FoundImage> beside(const std::filesystem::path& annotation, const std::string& name) const;
  /// The nearest image called as the last part of `written`. Throws Error if two are equally near.
  std::optional<FoundImage> nearest(const std::filesystem::path& annotation,
                                    const std::filesystem::path& written) const;

 private:
  /// The images called `name` in the closest folder around `annotation` that has any.
  Paths around(const std::filesystem::path& annotation, const std::string& name) const;

  std::map<std::string, std::set<std::filesystem::path>> by_name_;  // Under both its name and its stem.
  std::map<std::filesystem::path, Paths> by_place_;
  std::map<std::filesystem::path, std::filesystem::path> by_normal_path_;
};

}  // namespace redseal::training
