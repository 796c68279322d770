#include "redseal/train.hpp"

#include <fmt/core.h>

#include "redseal/error.hpp"
#include "training/comparison.hpp"
#include "training/dataset.hpp"
#include "training/evaluation.hpp"
#include "training/fit.hpp"
#include "training/report/report.hpp"

namespace redseal {
namespace training {
namespace {

Model start_of(const FitOptions& options) { return options.from ? *options.from : Model::builtin(); }
std::string name_of_start(const FitOptions& options) {
  return options.from ? "the starting model" : "the built-in model";
}

/// Trains once more without the held-out pages, and puts that model in charge of them in `tested`.
std::optional<Comparison> hold_out(const std::vector<Example>& examples, const Evaluation& all,
                                   const FitOptions& options, std::vector<TestedPage>& tested) {
  const std::vector<std::size_t> chosen = choose_held_out(all.pages, options.seed);
  if (chosen.empty()) return std::nullopt;
  std::vector<Example> kept;
  std::vector<Example> held;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    if (std::ranges::binary_search(chosen, i)) {
      held.push_back(tested[i].example);
    } else {
      kept.push_back(examples[i]);
    }
  }
  const Model trial = fit(kept, options).model;
  const std::vector<Evaluation> scores = evaluate(held, std::vector{start_of(options), trial});
  for (std::size_t i = 0; i < chosen.size(); ++i) tested[chosen[i]] = {held[i], trial, scores[1].pages[i].score, true};
  return Comparison{name_of_start(options), scores[0], scores[1]};
}

void compare(Training& result, const std::vector<Example>& examples, const Fitted& fitted,
             const TrainOptions& options) {
  const Model old = options.old ? *options.old : start_of(options.fit);
  const std::vector<Example> fair = ignoring(examples, fitted.unboxed);
  const std::vector<Evaluation> scores = evaluate(fair, std::vector{old, fitted.model});
  result.learned = {options.old ? "the model it replaces" : name_of_start(options.fit), scores[0], scores[1]};

  std::vector<TestedPage> tested;
  for (std::size_t i = 0; i < fair.size(); ++i) tested.push_back({fair[i], fitted.model, scores[1].pages[i].score});
  try {
    if (options.hold_out) result.held_out = hold_out(examples, scores[0], options.fit, tested);
  } catch (const Error& error) {  // The model is good, even if four fifths of its pages are too few.
    result.notes.push_back(fmt::format("No page was held out, because without them {}.", error.what()));
  }
  judge(result);
  if (options.report) result.report = report_page(result, fitted, old, std::move(tested));
}

/// An error about one file names it already. One about the data as a whole names the folders.
Fitted fit_folders(const std::vector<std::filesystem::path>& folders, const Dataset& dataset,
                   const FitOptions& options) {
  try {
    return fit(dataset.examples, options);
  } catch (const Error& error) {
    const std::string_view cause = error.what();
    if (std::ranges::any_of(folders, [&](const auto& folder) { return cause.starts_with((folder / "").string()); }))
      throw;
    throw Error(
        fmt::format("{}: {}", dataset.examples.size() == 1 ? dataset.examples[0].name : list_folders(folders), cause));
  }
}

}  // namespace
}  // namespace training

Training train(const std::vector<std::filesystem::path>& folders, const TrainOptions& options) {
  const training::Dataset dataset = training::require_dataset(folders, options.data);
  const training::Fitted fitted = training::fit_folders(folders, dataset, options.fit);
  Training result{.model = fitted.model, .pages = dataset.examples.size(), .notes = dataset.notes};
  for (const auto& [page, box] : fitted.unboxed) {
    result.notes.push_back(
        fmt::format("{}: what looks like a seal at {}, {} ({} x {}) has no box and was left out. "
                    "Label it seal or not-seal to learn from it.",
                    page, box.x, box.y, box.width, box.height));
  }
  if (options.compare) training::compare(result, dataset.examples, fitted, options);
  return result;
}

}  // namespace redseal
