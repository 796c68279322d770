#include <fmt/core.h>

#include "io/files.hpp"
#include "redseal/train.hpp"
#include "training/annotations/annotation.hpp"

namespace redseal {
namespace fs = std::filesystem;
namespace {

/// Numbered, so that a second bad training cannot push out the last good model.
fs::path free_backup_name(const fs::path& file) {
  for (int number = 1;; ++number) {
    fs::path backup =
        file.parent_path() / fmt::format("{}.old-{}{}", file.stem().string(), number, file.extension().string());
    if (!fs::exists(fs::symlink_status(backup))) return backup;
  }
}

}  // namespace

std::optional<fs::path> save_model(const Model& model, const fs::path& file) {
  const std::string text = model.to_json();
  io::AtomicFile fresh(file, {.sync = true});
  fresh.append(io::as_bytes(text));
  std::optional<fs::path> backup;
  if (fs::exists(file)) {
    const io::Bytes old = training::in_file(file, [&] { return io::read_file(file); });
    if (io::as_text(old) == text) return std::nullopt;
    backup = free_backup_name(file);
    io::write_file(*backup, old, {.replace = false, .sync = true});
  }
  fresh.commit();
  return backup;
}

}  // namespace redseal
