#include "studio/example_cache.hpp"

namespace redseal::studio {

using training::Example;
using training::LabelledPage;

std::vector<Example> ExampleCache::adopt(std::vector<Example> examples) {
  const std::lock_guard lock(mutex_);
  std::map<std::string, Kept> still_wanted;
  for (Example& example : examples) {
    still_wanted.insert(kept_.extract(example.name));
    example.load = [this, uncached = example] { return load(uncached); };
  }
  kept_ = std::move(still_wanted);
  full_ = false;
  return examples;
}

bool ExampleCache::is_full() const {
  const std::lock_guard lock(mutex_);
  return full_;
}

void ExampleCache::clear() { adopt({}); }

LabelledPage ExampleCache::load(const Example& example) {
  Stamp stamp = stamp_of(example.files);
  std::unique_lock lock(mutex_);
  if (const auto kept = kept_.find(example.name); kept != kept_.end() && kept->second.stamp == stamp)
    return kept->second.labelled;
  lock.unlock();
  LabelledPage labelled = example.load();
  const std::size_t bytes = std::size_t{3} * labelled.page->size().area() + labelled.labels.pixels.total();

  lock.lock();
  kept_.erase(example.name);
  std::size_t used = bytes;
  for (const auto& [name, kept] : kept_) used += kept.bytes;
  if (used <= budget_) kept_[example.name] = {std::move(stamp), labelled, bytes};
  full_ = full_ || used > budget_;
  return labelled;
}

}  // namespace redseal::studio
