#include <fmt/core.h>

#include "io/format.hpp"
#include "training/annotations/folder.hpp"
#include "training/annotations/masks.hpp"
#include "training/annotations/readers.hpp"
#include "training/annotations/sources.hpp"
#include "training/annotations/words.hpp"

namespace redseal::training {
namespace fs = std::filesystem;
namespace {

std::string extension_of(const fs::path& file) { return folded(file.extension().string()); }

std::string text_in(const fs::path& file) { return std::string(io::as_text(io::read_file(file))); }

bool lists_class_names(const fs::path& file) {
  return is_one_of(extension_of(file), {".yaml", ".yml", ".names", ".labels"}) ||
         is_one_of(folded(file.filename().string()), {"classes.txt", "labels.txt"});
}

/// Exports keep pictures for people to look at, and masks of instances, under the names of the pages.
bool is_by_product(const fs::path& folder) {
  const std::string name = folded(folder.string());
  return name.ends_with("visualization") || name.starts_with("segmentationobject");
}

/// The entry of the closest folder above `file` that has one.
template <class Value>
Value inherited(const std::map<fs::path, Value>& by_folder, fs::path file, Value otherwise = {}) {
  while (file.has_relative_path()) {
    file = file.parent_path();
    if (const auto found = by_folder.find(file); found != by_folder.end()) return found->second;
  }
  return otherwise;
}

/// Of several annotations or masks of one page, the lowest is used: exports come after what they were made from.
int precedence(const Annotation& annotation) {
  const std::string extension = extension_of(annotation.file);
  return extension == ".json" ? (annotation.named_as_image ? 0 : 1) : extension == ".xml" ? 2 : 3;
}
int precedence(const fs::path& mask) { return mask.stem().string().ends_with("gt") ? 1 : 0; }

class Finder {
 public:
  explicit Finder(const fs::path& folder) : root_((folder / "").parent_path()) {}

  FolderSources find() {
    for (const fs::path& file : list_files(root_)) in_file(file, [&] { sort_file(file); });
    for (const auto& mask : masks_) in_file(mask.first, [&] { add_mask(mask.first, mask.second); });
    for (const fs::path& file : texts_) in_file(file, [&] { add_text(file); });
    for (const fs::path& folder : corrected_folders_) add_corrections(folder);
    return finish();
  }

 private:
  void sort_file(const fs::path& file) {
    const fs::path relative = file.lexically_relative(root_);
    fs::path folder = root_;
    for (const fs::path& part : relative.parent_path()) {
      if (part == kCorrectionsFolder) corrected_folders_.insert(folder);
      if (part == kCorrectionsFolder || is_by_product(part)) return;
      folder /= part;
    }
    if (is_legend(file)) {
      auto& legend = legends_.try_emplace(folder, std::make_shared<Legend>()).first->second;
      legend->merge(read_legend(file, text_in(file)));
    } else if (lists_class_names(file)) {
      name_lists_[folder].push_back(file);
    } else if (is_one_of(extension_of(file), {".json", ".xml", ".txt"})) {
      texts_.push_back(file);
    } else if (const auto name = mask_name(relative); name && io::parse_format(extension_of(file))) {
      masks_.emplace_back(file, *name);
    } else if (io::named_as_document(file)) {
      add_image(file);
    }
  }

  void add_image(const fs::path& file) {
    index_.add(file);
    unannotated_.insert(file);
  }

  PageSources& sources_of(const fs::path& image, std::optional<int> page) {
    unannotated_.erase(image);
    PageSources& sources = pages_[{image, page.value_or(1)}];
    sources.image = image;
    if (page) sources.page = page;
    return sources;
  }

  void add_mask(const fs::path& file, const MaskName& name) {
    auto image = index_.nearest(file, name.image);
    if (!image) image = index_.nearest(file, file.stem());
    if (!image && !name.certain) return add_image(file);
    if (!image) throw Error(fmt::format("there is no image named \"{}\" for this mask", name.image));
    PageSources& sources = sources_of(image->file, image->page);
    fs::path& slot = name.scribbles ? sources.scribbles : sources.mask;
    if (!slot.empty()) passed_over_.push_back(precedence(file) < precedence(slot) ? slot : file);
    if (slot.empty() || precedence(file) < precedence(slot)) slot = file;
    sources.legend = inherited(legends_, sources.mask, no_legend_);
  }

  /// Other text lies among scans too, and is none of our business even when it is damaged.
  void add_text(const fs::path& file) {
    const std::string text = text_in(file);
    const auto mentions = [&](std::string_view word) { return text.find(word) != std::string::npos; };
    const bool has_image = index_.has_beside(file);
    const fs::path folders = file.lexically_relative(root_).parent_path();
    const bool filed_as_label = std::ranges::any_of(folders, [](const fs::path& part) {
      return is_one_of(folded(part.string()), {"labels", "annotations"});
    });
    const std::string extension = extension_of(file);
    if (extension == ".json" && (has_image || filed_as_label || mentions("\"shapes\"") || mentions("\"images\""))) {
      for (Annotation& annotation : read_json_annotations(file, text)) add_annotation(std::move(annotation));
    } else if (extension == ".xml" && (has_image || filed_as_label || mentions("<annotation"))) {
      if (auto annotation = read_voc(file, text)) add_annotation(std::move(*annotation));
    } else if (extension == ".txt" && (starts_as_yolo(text) || (has_image && folded(text).empty()) ||
                                       (filed_as_label && index_.nearest(file, file.stem())))) {
      add_annotation(read_yolo(file, text, class_names_for(file)));
    }
  }

  const ClassNames& class_names_for(const fs::path& labels) {
    const auto [entry, fresh] = class_names_.try_emplace(labels.parent_path());
    for (const fs::path& list : fresh ? inherited(name_lists_, labels) : Paths{})
      entry->second.merge(in_file(list, [&] { return read_class_names(list, text_in(list)); }));
    return entry->second;
  }

  /// The file's own name comes before a path inside it, which goes stale when both files are copied or renamed.
  std::optional<FoundImage> image_of(const Annotation& annotation) const {
    std::string text = annotation.image;
    std::ranges::replace(text, '\\', '/');
    const fs::path written = text;
    const fs::path& file = annotation.file;
    std::optional<FoundImage> image;
    if (written.stem() == file.stem()) image = index_.beside(file, written.filename());
    if (!image && annotation.named_as_image) image = index_.beside(file, file.stem());
    // An absolute path is where the image was: a copy in this folder comes first.
    if (!image && written.is_relative()) image = index_.at(file.parent_path() / written);
    if (image || annotation.embedded) return image;
    if (annotation.named_as_image && written.stem() != file.stem()) image = index_.nearest(file, file.stem());
    if (!image) image = index_.nearest(file, written);
    if (!image) image = index_.nearest(file, fs::path(written).replace_extension());
    if (!image && written.is_absolute()) image = index_.at(written);
    if (!image) throw Error(fmt::format("its image \"{}\" is missing", text.empty() ? file.stem().string() : text));
    return image;
  }

  void add_annotation(Annotation annotation) {
    const FoundImage image = image_of(annotation).value_or(FoundImage{annotation.file, std::nullopt});
    if (!annotation.page) annotation.page = image.page ? image.page : split_page(annotation.image).page;
    std::optional<Annotation>& slot = sources_of(image.file, annotation.page).annotation;
    const bool better = !slot || precedence(annotation) < precedence(*slot);
    if (slot) passed_over_.push_back(better ? slot->file : annotation.file);
    if (better) slot = std::move(annotation);
  }

  void add_corrections(const fs::path& folder) {
    for (const PageAddress& address : corrected_pages(folder)) {
      const fs::path image = folder / address.document;
      if (!fs::exists(image))
        throw Error(fmt::format("{}: missing, but {} has corrections for it", image.string(), kCorrectionsFolder));
      sources_of(image, address.page).corrections.push_back(address);
    }
  }

  FolderSources finish() {
    FolderSources found;
    std::set<std::shared_ptr<const Legend>> legends;
    for (auto& [key, sources] : pages_) {
      if (sources.annotation) {
        for (const Mark& mark : sources.annotation->marks) found.classes.insert(mark.label);
      }
      if (!sources.mask.empty() && legends.insert(sources.legend).second) {
        for (const auto& [value, label] : *sources.legend) found.classes.insert(label);
      }
      found.pages.push_back(std::move(sources));
    }
    if (!unannotated_.empty()) {
      found.notes.push_back(fmt::format("Images left out for having no annotation: {}, such as {}.",
                                        unannotated_.size(), unannotated_.begin()->string()));
    }
    if (!passed_over_.empty()) {
      found.notes.push_back(fmt::format("Annotations left out because their page has another: {}, such as {}.",
                                        passed_over_.size(), passed_over_.front().string()));
    }
    return found;
  }

  fs::path root_;
  ImageIndex index_;
  Paths texts_;
  std::vector<std::pair<fs::path, MaskName>> masks_;
  std::set<fs::path> corrected_folders_;
  std::map<fs::path, Paths> name_lists_;
  std::map<fs::path, ClassNames> class_names_;
  std::map<fs::path, std::shared_ptr<Legend>> legends_;
  std::shared_ptr<Legend> no_legend_ = std::make_shared<Legend>();
  std::map<std::pair<fs::path, int>, PageSources> pages_;
  std::set<fs::path> unannotated_;
  Paths passed_over_;
};

}  // namespace

FolderSources find_sources(const fs::path& folder) { return Finder(folder).find(); }

}  // namespace redseal::training
