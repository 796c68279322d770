#include "redseal/evaluate.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/annotated_data.hpp"
#include "cli/commands.hpp"
#include "io/text.hpp"
#include "training/comparison.hpp"

namespace redseal::cli {
namespace {

using Json = nlohmann::ordered_json;
using training::format_ratio;

constexpr std::string_view kIntroduction =
    R"(Measures a model on annotated pages: precision, recall and F1 of seals and of ink pixels.

Usage: redseal evaluate DATA... [OPTION]...

DATA is a folder of pages with annotations of any kind that 'redseal train' reads. A seal is found
when its box and the annotated one have an intersection over union of 0.7. Pixels are counted only
where a mask or a scribble says what is ink.
)";

constexpr std::string_view kExamples = R"(  redseal evaluate samples                          the built-in model
  redseal evaluate held-back --model mine.json      your own, on pages that it has not seen
  redseal evaluate export --label stamp --json      one JSON object, for scripts
)";

void add_ratios(Json& json, const std::string& subject, const Tally& tally) {
  const auto nullable = [](std::optional<double> ratio) { return ratio ? Json(*ratio) : Json(); };
  json[subject + "_precision"] = nullable(tally.precision());
  json[subject + "_recall"] = nullable(tally.recall());
  json[subject + "_f1"] = nullable(tally.f1());
}

Json with_score(Json json, const Score& score) {
  json.update({{"found", score.seals.found}, {"missed", score.seals.missed}, {"false", score.seals.false_finds}});
  add_ratios(json, "seal", score.seals);
  add_ratios(json, "ink", score.pixels);
  return json;
}

void print_json(const Evaluation& evaluation) {
  Json json = with_score({{"pages", evaluation.pages.size()}}, evaluation.total);
  for (const PageScore& page : evaluation.pages)
    json["per_page"].push_back(with_score({{"name", io::valid_utf8(page.name)}}, page.score));
  fmt::print("{}\n", json.dump());
}

std::string ratio_columns(const Tally& tally) {
  return fmt::format("{:>10} {:>6} {:>6}", format_ratio(tally.precision()), format_ratio(tally.recall()),
                     format_ratio(tally.f1()));
}

void print_row(std::string_view name, const Score& score) {
  fmt::print("{:>5} {:>6} {:>5} {} {}  {}\n", score.seals.found, score.seals.missed, score.seals.false_finds,
             ratio_columns(score.seals), ratio_columns(score.pixels), io::printable(name));
}

void print_table(const Evaluation& evaluation) {
  fmt::print("{:-^43}  {:-^23}\n", " seals ", " ink pixels ");
  fmt::print("found missed false  precision recall     F1  precision recall     F1  page\n");
  for (const PageScore& page : evaluation.pages) print_row(page.name, page.score);
  fmt::print("\n");
  print_row(fmt::format("all pages ({})", evaluation.pages.size()), evaluation.total);
}

}  // namespace

int evaluate_command(const Arguments& arguments) {
  std::optional<Model> model;
  DataOptions data;
  ExtractOptions options;
  bool json = false;
  CommandLine line(kIntroduction, kExamples);
  const auto choose_model = [&](const std::string& name) { model = load_model(name); };
  line.value("model", "FILE", choose_model, "a model from 'redseal train' instead of the built-in one");
  line.number("min-score", "SCORE", options.min_score, 0, 1,
              fmt::format("the lowest score that counts as a seal (default {})", options.min_score));
  line.flag("json", json, "print the figures as one JSON object");
  add_data_options(line, data);
  const std::optional<Arguments> operands = line.parse(arguments);
  if (!operands) return kSuccess;

  const auto folders = data_folders(*operands);
  const Evaluation evaluation = evaluate(folders, model ? *model : Model::builtin(), data, options);
  print_notes(evaluation.notes);
  (json ? print_json : print_table)(evaluation);
  return kSuccess;
}

}  // namespace redseal::cli
