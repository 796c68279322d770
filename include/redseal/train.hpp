#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "redseal/evaluate.hpp"
#include "redseal/fit_options.hpp"
#include "redseal/model.hpp"

namespace redseal {

struct TrainOptions {
  FitOptions fit;
  DataOptions data;
  bool compare = true;       ///< Score the old and the new model. The next three need this.
  std::optional<Model> old;  ///< The model that the new one replaces. Without it `fit.from`, else the built-in one.
  bool hold_out = true;      ///< From ten pages up, also test on a fifth of them.
  bool report = false;
};

struct Comparison {
  std::string old_name;  ///< Such as "the built-in model".
  Evaluation old_model;
  Evaluation new_model;
};

struct Training {
  Model model;  ///< Trained on all pages, held out or not.
  std::size_t pages = 0;
  std::optional<Comparison> learned{};  ///< On all pages, which flatters the new model.
  /// For a model trained in the same way without these pages. Its rival is `fit.from` or the built-in model, never
  /// `old`, which has often learned from them.
  std::optional<Comparison> held_out{};
  bool worse = false;
  std::string verdict{};             ///< The comparisons in a sentence or two.
  std::vector<std::string> notes{};  ///< Such as which seals had no box and were left out.
  std::string report{};              ///< A whole HTML page, with pictures of some of the pages.
};

/// Trains on the annotated pages in and below `folders`. The same pages and options give the same model. Throws Error.
///
///     save_model(train({"scans"}).model, "mine.json");
Training train(const std::vector<std::filesystem::path>& folders, const TrainOptions& options = {});

/// Replaces `file` in one step. Returns where its former content is kept, if that was any different.
std::optional<std::filesystem::path> save_model(const Model& model, const std::filesystem::path& file);

}  // namespace redseal
