#include "studio/scan.hpp"

#include <algorithm>

#include "batch/inputs.hpp"
#include "studio/http.hpp"
#include "training/annotations/masks.hpp"

namespace redseal::studio {
namespace {

namespace fs = std::filesystem;

bool lies_in(const fs::path& file, const fs::path& folder) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(file, error);
  return !error && real.native().starts_with((folder / "").native());
}

void require_inside(const fs::path& file, const fs::path& folder) {
  if (!lies_in(file, folder))
    throw Refusal(Status::forbidden, file.lexically_relative(folder).string() + " leads out of the folder");
}

/// Training passes over hidden files, so their corrections would teach nothing.
bool is_page(const fs::path& name) {
  const auto is_hidden = [](const fs::path& part) { return part.native().starts_with('.'); };
  const std::optional<training::MaskName> mask = training::mask_name(name);
  return std::none_of(name.begin(), name.end(), is_hidden) && !(mask && mask->certain);
}

}  // namespace

Stamp stamp_of(std::span<const fs::path> files) {
  Stamp stamp;
  for (const fs::path& file : files) stamp.push_back(batch::glance(file, batch::Clock::changed));
  return stamp;
}

std::unique_ptr<io::Document> Scan::open(const ReadOptions& options) const {
  if (dropped) return io::open_document(*dropped, options);
  require_inside(folder / name, folder);
  return io::open_document(folder / name, options);
}

training::PageAddress Scan::address(int page) const {
  if (dropped) throw Refusal(Status::bad_request, "a dropped file cannot be corrected");
  training::PageAddress address{folder, name, page};
  for (const fs::path& file : training::correction_files(address)) require_inside(file, folder);
  return address;
}

Stamp Scan::stamp(int page) const {
  if (dropped) return {};
  std::vector<fs::path> files = training::correction_files(address(page));
  files.push_back(folder / name);
  return stamp_of(files);
}

std::vector<Scan> find_scans(const fs::path& folder) {
  std::vector<Scan> scans;
  for (const batch::Input& input : batch::list_inputs({folder}).inputs) {
    if (input.named) throw Error(folder.string() + ": " + input.error.message());
    const std::string name = input.place->below + input.name;
    if (is_page(name) && lies_in(folder / name, folder)) scans.push_back({folder, name});
  }
  return scans;
}

}  // namespace redseal::studio
