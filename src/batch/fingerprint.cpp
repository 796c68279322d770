#include "batch/fingerprint.hpp"

#include <sys/stat.h>
#include <xxhash.h>

// The same hashes, by the widest vectors that the processor has.
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

#include <array>

#include "io/files.hpp"
#include "redseal/error.hpp"

namespace redseal::batch {
namespace {

constexpr std::size_t kChunkBytes = 32 << 10;
constexpr std::uint64_t kNanosecondsPerSecond = 1'000'000'000;

Hash hash_file(const std::filesystem::path& file) {
  const io::InputFile input(file);
  std::array<std::uint8_t, kChunkBytes> chunk;
  Hash hash = 0;
  for (std::size_t offset = 0; offset < input.size(); offset += chunk.size()) {
    hash = XXH3_64bits_withSeed(chunk.data(), input.read(offset, chunk), hash);
  }
  return hash;
}

}  // namespace

Hash hash_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::optional<Fingerprint> glance(const std::filesystem::path& file, Clock clock) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  const timespec time = clock == Clock::changed ? status.st_ctim : status.st_mtim;
  return Fingerprint{static_cast<std::uint64_t>(status.st_size), time.tv_sec * kNanosecondsPerSecond + time.tv_nsec};
}

Fingerprint fingerprint(const std::filesystem::path& file, Clock clock) {
  Fingerprint print = glance(file, clock).value_or(Fingerprint{});
  print.hash = hash_file(file);
  return print;
}

bool still_matches(const std::filesystem::path& file, Clock clock, Fingerprint& known) {
  const std::optional<Fingerprint> now = glance(file, clock);
  if (!now || now->size != known.size) return false;
  try {
    if (now->time != known.time && hash_file(file) != known.hash) return false;
  } catch (const Error&) {
    return false;
  }
  known.time = now->time;
  return true;
}

}  // namespace redseal::batch
