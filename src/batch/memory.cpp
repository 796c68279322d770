#include "batch/memory.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

namespace redseal::batch {
namespace {

/// The most that malloc accepts. An A4 page at 300 dpi has 26 MB.
constexpr int kLargestKeptBuffer = 32 << 20;
/// More would spare faults on larger pages, and keep their memory for the rest of the run.
constexpr int kKeptBytes = 64 << 20;

}  // namespace

void keep_page_buffers() {
  mallopt(M_MMAP_THRESHOLD, kLargestKeptBuffer);
  mallopt(M_TRIM_THRESHOLD, kKeptBytes);
  mallopt(M_TOP_PAD, kKeptBytes);

  // The heap grows once, by the pad, which takes no memory until it is used.
  const auto page = static_cast<std::uintptr_t>(getpagesize());
  const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(sbrk(0)) / page * page;
  void* volatile block = std::malloc(kLargestKeptBuffer / 2);
  madvise(reinterpret_cast<void*>(start), reinterpret_cast<std::uintptr_t>(sbrk(0)) - start, MADV_HUGEPAGE);
  std::free(block);
}

}  // namespace redseal::batch
