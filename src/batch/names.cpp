#include "batch/names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "batch/fingerprint.hpp"
#include "io/text.hpp"

namespace redseal::batch {
namespace {

/// File systems allow 255 bytes for a name, which must also hold a hash, a number and a suffix.
constexpr std::size_t kLongestName = 190;
/// The system allows 4096 bytes for a path, which must also hold the output folder.
constexpr std::size_t kLongestFolder = 2000;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

/// Output folders are often on a USB stick or a Windows share.
bool is_refused_by_windows(char letter) {
  return std::string_view(R"(\:*?"<>|)").find(letter) != std::string_view::npos;
}

/// A name that had to change ends in a hash of what it was, so it stays distinct.
std::string safe_name(const std::string& name) {
  std::string safe = io::printable(name);
  std::ranges::replace_if(safe, is_refused_by_windows, '_');
  std::size_t length = std::min(safe.size(), kLongestName);
  while (continues_character(safe[length])) --length;
  safe.resize(length);
  const bool special = name.empty() || name == "." || name == ".." || name == kStateFolder;
  return safe == name && !special ? name : fmt::format("{}~{:08x}", safe, static_cast<std::uint32_t>(hash_of(name)));
}

}  // namespace

Names::Names(const std::vector<Input>& inputs) {
  for (const Input& input : inputs) {
    if (input.error && input.named) continue;  // A mistyped path must not move the outputs of all others.
    const std::string& root = input.place->root;
    if (root_.empty()) root_ = root;
    while (!root.starts_with(root_)) root_.resize(root_.rfind('/', root_.size() - 2) + 1);
  }
}

std::string Names::stem(const Input& input) const {
  const Place& place = *input.place;
  const std::string folder = (place.root.starts_with(root_) ? place.root.substr(root_.size()) : "") + place.below;
  std::string stem;
  for (const std::filesystem::path& part : std::filesystem::path(folder).relative_path()) {
    if (!part.empty()) stem += safe_name(part) + '/';
  }
  if (stem.size() > kLongestFolder) stem = fmt::format("{:016x}/", hash_of(folder));
  return stem + safe_name(input.name);
}

}  // namespace redseal::batch
