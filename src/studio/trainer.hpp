#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <vector>

#include "redseal/evaluate.hpp"
#include "studio/background.hpp"
#include "studio/example_cache.hpp"
#include "studio/numbered_model.hpp"

namespace redseal::studio {

/// The starting model and the retrained one, on the pages that it learnt from.
struct Figures {
  std::size_t pages = 0;
  Score before;
  Score after;
};

/// Holds the model in use, and retrains it on a folder. Safe to use from several threads.
class Trainer {
 public:
  Trainer(std::filesystem::path folder, DataOptions data, const Model& start);

  NumberedModel model() const;
  bool is_saved() const;

  /// Decodes annotated pages in the background, so that retrain() will not have to.
  void prepare();
  /// Reads every annotation afresh next time.
  void forget_pages() { cache_.clear(); }

  /// Always from the starting model, so that an undone correction leaves no trace. Throws Error.
  void retrain();
  void revert();
  /// Both throw a Refusal unless the model has been retrained.
  Figures figures() const;
  void save(const std::filesystem::path& file);

 private:
  struct State {
    NumberedModel model;
    std::vector<training::Example> learnt{};
    bool saved = false;
  };

  std::vector<training::Example> read_examples();
  State retrained() const;

  std::filesystem::path folder_;
  DataOptions data_;
  NumberedModel start_;
  ExampleCache cache_;
  mutable std::mutex mutex_;
  State state_;
  int trainings_ = 0;
  Background background_{1};
};

}  // namespace redseal::studio
