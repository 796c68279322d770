#include "batch/inputs.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "batch/fingerprint.hpp"
#include "io/format.hpp"
#include "io/text.hpp"
#include "redseal/error.hpp"
#include "training/annotations/corrections.hpp"

namespace redseal::batch {
namespace {

namespace fs = std::filesystem;

std::string real_folder(const fs::path& folder) {
  std::error_code error;
  const fs::path absolute = fs::absolute(folder / ".");
  const fs::path real = fs::weakly_canonical(absolute, error);
  return (error ? absolute.lexically_normal() : real) / "";
}

/// macOS and Office leave files that are named after a document and are none.
bool claims_to_be_document(const std::string& name) {
  return io::named_as_document(name) && !name.starts_with("._") && !name.starts_with("~$");
}

bool is_document(const fs::directory_entry& entry, const std::string& name) {
  if (io::is_temporary(name)) return false;
  if (claims_to_be_document(name)) return true;
  std::error_code ignored;
  try {
    return entry.is_regular_file(ignored) && io::sniff_file(entry.path()).is_document();
  } catch (const Error&) {
    return true;  // It might be one, so it must not be overlooked.
  }
}

/// People leave blanks around a path, and spreadsheets and file managers put it in quotes. A name may hold both.
std::string as_meant(std::string_view path) {
  std::string_view bare = io::trimmed(path);
  if (bare.size() > 2 && bare.starts_with('"') && bare.ends_with('"')) bare = bare.substr(1, bare.size() - 2);
  std::error_code unknown;
  return std::string(bare == path || fs::exists(path, unknown) ? path : bare);
}

class Lister {
 public:
  explicit Lister(const fs::path& excluded) : excluded_(excluded.empty() ? "" : real_folder(excluded)) {}

  void add_operand(const std::string& operand) {
    std::error_code error;
    if (fs::is_directory(operand, error)) {
      const std::string real = real_folder(operand);
      error = walk({operand.ends_with('/') ? operand : operand + '/', real, real, ""});
      if (!error) return;
    }
    const std::size_t name_start = operand.rfind('/') + 1;
    const std::string given = operand.substr(0, name_start);
    std::shared_ptr<const Place>& place = named_places_[given];
    if (!place) {
      const std::string real = real_folder(given);
      place = std::make_shared<Place>(Place{given, real, real, ""});
    }
    add({place, operand.substr(name_start), true, error});
  }

  Listing take() { return std::move(listing_); }

 private:
  void add(Input input) {
    if (seen_.insert(hash_of(input.source())).second) listing_.inputs.push_back(std::move(input));
  }

  std::error_code walk(Place where) {
    if (!seen_.insert(hash_of(where.real)).second) return {};
    const auto place = std::make_shared<const Place>(std::move(where));
    enum class Kind { document, folder, linked_folder };
    std::vector<std::pair<std::string, Kind>> found;
    std::error_code error;
    for (fs::directory_iterator entry(place->given, error), end; !error && entry != end; entry.increment(error)) {
      std::string name = entry->path().filename();
      if (std::error_code ignored; entry->is_directory(ignored)) {
        found.emplace_back(std::move(name), entry->is_symlink(ignored) ? Kind::linked_folder : Kind::folder);
      } else if (is_document(*entry, name)) {
        found.emplace_back(std::move(name), Kind::document);
      } else {
        ++listing_.skipped;
      }
    }
    std::ranges::sort(found);
    for (const auto& [name, kind] : found) {
      if (kind == Kind::document) {
        add({place, name});
      } else if (const std::error_code failure = enter(*place, name, kind == Kind::linked_folder)) {
        add({place, name, false, failure});
      }
    }
    return error;
  }

  std::error_code enter(const Place& parent, const std::string& name, bool linked) {
    const std::string real = linked ? real_folder(parent.given + name) : parent.real + name + '/';
    const std::string& root = parent.root;
    // A link to a folder above the root is a loop. One to a folder below it leads where the walk goes anyway.
    const bool detour = linked && (root.starts_with(real) || real.starts_with(root));
    const bool excluded = !excluded_.empty() && real.starts_with(excluded_) && !root.starts_with(excluded_);
    if (detour || excluded || name == kStateFolder || name == training::kCorrectionsFolder) return {};
    if (std::error_code unknown; fs::is_directory(real + std::string(kStateFolder), unknown)) return {};
    return walk({parent.given + name + '/', real, root, parent.below + name + '/'});
  }

  std::string excluded_;
  std::map<std::string, std::shared_ptr<const Place>> named_places_;
  std::unordered_set<Hash> seen_;
  Listing listing_;
};

}  // namespace

Listing list_inputs(const std::vector<std::string>& operands, const fs::path& excluded) {
  Lister lister(excluded);
  for (const std::string& operand : operands) lister.add_operand(operand);
  return lister.take();
}

std::vector<std::string> split_file_list(std::string_view text) {
  const std::string_view separators = text.find('\0') == std::string_view::npos ? "\r\n" : std::string_view("\0", 1);
  std::vector<std::string> paths;
  while (!text.empty()) {
    const std::string_view path = text.substr(0, text.find_first_of(separators));
    if (!io::trimmed(path).empty()) paths.push_back(as_meant(path));
    text.remove_prefix(std::min(path.size() + 1, text.size()));
  }
  return paths;
}

}  // namespace redseal::batch
