#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "studio/scan.hpp"
#include "training/example.hpp"

namespace redseal::studio {

/// Keeps annotated pages decoded from one training to the next. Training goes round all pages, so evicting the oldest
/// would always evict the next one needed: once the cache is full, further pages are decoded each time instead.
class ExampleCache {
 public:
  explicit ExampleCache(std::size_t bytes) : budget_(bytes) {}

  /// The same examples, loading through this cache. Forgets all others.
  std::vector<training::Example> adopt(std::vector<training::Example> examples);
  /// Whether a page has been turned away since adopt().
  bool is_full() const;
  void clear();

 private:
  struct Kept {
    Stamp stamp;
    training::LabelledPage labelled;
    std::size_t bytes = 0;
  };

  training::LabelledPage load(const training::Example& example);

  std::size_t budget_;
  mutable std::mutex mutex_;
  std::map<std::string, Kept> kept_;
  bool full_ = false;
};

}  // namespace redseal::studio
