#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace redseal::batch {

using Hash = std::uint64_t;

/// The same on every machine, so it can be stored.
Hash hash_of(std::string_view bytes);

/// Which of a file's times vouches for its content.
enum class Clock {
  changed,   ///< For inputs: unlike the next, `cp -p` and `touch` cannot set it back.
  modified,  ///< For outputs: it survives the move to their place.
};

/// Tells whether a file still holds what it held.
struct Fingerprint {
  std::uint64_t size = 0;
  std::uint64_t time = 0;
  Hash hash = 0;

  bool operator==(const Fingerprint&) const = default;
};

/// The size and the time, without reading the file. Empty unless it is a regular file.
std::optional<Fingerprint> glance(const std::filesystem::path& file, Clock clock);

/// Throws Error if the file cannot be read.
Fingerprint fingerprint(const std::filesystem::path& file, Clock clock);

/// Reads the file only if its time has changed. If the content has not, `known` gets the new time.
bool still_matches(const std::filesystem::path& file, Clock clock, Fingerprint& known);

}  // namespace redseal::batch
