#include "io/raster/pooled_mat.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <deque>
#include <mutex>
#include <new>
#include <span>

namespace redseal::io {
namespace {

constexpr std::size_t kHugePage = 2 << 20;
constexpr std::size_t kSmallestPooled = 1 << 20;
constexpr std::size_t kMostIdleBytes = 64 << 20;  ///< The planes and the coefficients of a 13-megapixel JPEG.

using Block = std::span<uchar>;

/// Huge pages make even the first use cheap, and need an aligned address.
Block map_block(std::size_t size) {
  void* start = mmap(nullptr, size + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  const std::size_t lead = kHugePage - reinterpret_cast<std::uintptr_t>(start) % kHugePage;
  const Block block(static_cast<uchar*>(start) + lead, size);
  munmap(start, lead);
  if (lead < kHugePage) munmap(block.data() + size, kHugePage - lead);
  madvise(block.data(), size, MADV_HUGEPAGE);
  return block;
}

void release(Block block) { munmap(block.data(), block.size()); }

class Pool final : public cv::MatAllocator {
 public:
  cv::UMatData* allocate(int dimensions, const int* sizes, int type, void* /*data*/, std::size_t* steps,
                         cv::AccessFlag /*flags*/, cv::UMatUsageFlags /*usage*/) const override {
    std::size_t bytes = CV_ELEM_SIZE(type);
    for (int i = dimensions - 1; i >= 0; --i) {
      steps[i] = bytes;
      bytes *= sizes[i];
    }
    const Block block = take(cv::alignSize(bytes, kHugePage));
    auto* owner = new cv::UMatData(this);
    owner->data = owner->origdata = block.data();
    owner->size = block.size();
    return owner;
  }

  bool allocate(cv::UMatData* owner, cv::AccessFlag /*flags*/, cv::UMatUsageFlags /*usage*/) const override {
    return owner != nullptr;
  }

  void deallocate(cv::UMatData* owner) const override {
    const std::lock_guard lock(mutex_);
    idle_.emplace_back(owner->origdata, owner->size);
    idle_bytes_ += owner->size;
    delete owner;
    while (idle_bytes_ > kMostIdleBytes) release(take_oldest());
  }

 private:
  Block take(std::size_t size) const {
    const std::lock_guard lock(mutex_);
    auto best = idle_.end();
    for (auto block = idle_.begin(); block != idle_.end(); ++block) {
      if (block->size() >= size && (best == idle_.end() || block->size() < best->size())) best = block;
    }
    if (best == idle_.end()) return idle_.empty() ? map_block(size) : grow_oldest(size);
    const Block block = *best;
    idle_.erase(best);
    idle_bytes_ -= block.size();
    return block;
  }

  /// This keeps the pool at what one page needs, and only the added part is fresh memory.
  Block grow_oldest(std::size_t size) const {
    const Block grown = map_block(size);
    const Block old = take_oldest();
    if (mremap(old.data(), old.size(), size, MREMAP_MAYMOVE | MREMAP_FIXED, grown.data()) != MAP_FAILED) return grown;
    release(old);
    throw std::bad_alloc();
  }

  Block take_oldest() const {
    const Block block = idle_.front();
    idle_bytes_ -= block.size();
    idle_.pop_front();
    return block;
  }

  mutable std::mutex mutex_;
  mutable std::deque<Block> idle_;
  mutable std::size_t idle_bytes_ = 0;
};

}  // namespace

cv::Mat pooled_mat(cv::Size size, int type) {
  static auto* const pool = new Pool;  // Never destroyed: a page may outlive static objects.
  cv::Mat mat;
  if (static_cast<std::size_t>(size.width) * size.height * CV_ELEM_SIZE(type) >= kSmallestPooled) mat.allocator = pool;
  mat.create(size, type);
  mat.allocator = nullptr;
  return mat;
}

}  // namespace redseal::io
