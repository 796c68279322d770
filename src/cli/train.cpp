#include "redseal/train.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>

#include "cli/annotated_data.hpp"
#include "cli/commands.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "training/comparison.hpp"

namespace redseal::cli {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kIntroduction = R"(Trains a model on annotated pages, and shows whether it beats the old one.

Usage: redseal train DATA... -o MODEL.json [OPTION]...

DATA is a folder of pages with boxes or polygons (LabelMe, X-AnyLabeling, COCO, Pascal VOC, YOLO),
masks (masks/a.png, a_mask.png), scribbles (a_scribbles.png) or corrections from 'redseal studio'.
Images without an annotation are left out.
)";

constexpr std::string_view kExamples =
    R"(  redseal train fixes -o mine.json --from default   fix the errors on a few labelled pages
  redseal train blue-stamps -o blue.json            learn another ink from scratch
  redseal train export -o mine.json --label stamp   say which class is the seals
  redseal extract scans -o out --model mine.json    use the result
)";

struct TrainCommand {
  TrainOptions options;
  fs::path output;
  fs::path report;
  bool no_report = false;
  bool no_hold_out = false;
  bool no_compare = false;
};

template <class Value>
CommandLine::Store one_of(std::optional<Value>& target, std::map<std::string, Value> choices) {
  return [&target, choices = std::move(choices)](const std::string& text) {
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const auto& choice : choices) names.push_back(choice.first);
    if (!choices.contains(text)) throw UsageError(fmt::format("'{}' is not one of {}", text, fmt::join(names, ", ")));
    target = choices.at(text);
  };
}

void add_options(CommandLine& line, TrainCommand& command) {
  const auto from = [&](const std::string& name) { command.options.fit.from = load_model(name); };
  line.path("output,o", "MODEL.json", command.output, "the new model; one already there is kept as MODEL.old-1.json");
  line.value("from", "MODEL", from, "fine-tune this file, or 'default', instead of starting from scratch");
  add_data_options(line, command.options.data);
  line.flag("complete", command.options.fit.complete, "every seal is labelled: learn even a lookalike as no seal");
  line.path("report", "FILE", command.report, "where to write the HTML report (default MODEL.report.html)");
  line.flag("no-report", command.no_report, "write no report");
  line.flag("no-hold-out", command.no_hold_out, "skip the test on held-out pages; the model is the same");
  line.flag("no-compare", command.no_compare, "only train: no comparison, hold-out or report");
}

void add_learner_options(CommandLine& line, FitOptions& fit) {
  const auto epochs = [&](const std::string& text) { fit.epochs = static_cast<int>(parse_number(text, 1, 1e4, true)); };
  line.heading("Learner (by default, what suits each perceptron)");
  line.value("form", "NAME", one_of(fit.form, {{"primal", Form::primal}, {"dual", Form::dual}}),
             "primal or dual, for the pixel perceptrons; the seal perceptron is always dual");
  line.value(
      "variant", "NAME",
      one_of(fit.variant, {{"plain", Variant::plain}, {"averaged", Variant::averaged}, {"margin", Variant::margin}}),
      "plain, averaged or margin");
  line.number("rate", "RATE", fit.rate, 1e-6, 1e3, "the size of an update");
  line.number("caution", "N", fit.caution, 0.01, 100,
              "divide the odds of a seal with no certain one beside it by N (default 1, or as --from)");
  line.value("epochs", "N", epochs, "the most passes over the samples");
  line.number("seed", "N", fit.seed, 0, 1e15,
              fmt::format("for sampling, shuffling and the hold-out (default {})", fit.seed));
  line.value(
      "variations", "N",
      [&](const std::string& text) { fit.variations = static_cast<int>(parse_number(text, 0, 100, true)); },
      "also learn from N scaled, turned, relit and faded copies of each page in a folder of under 200 "
      "(default 10 for up to 24 pages from scratch, else 0)");
}

/// Fails now rather than after the training. A file without `mark` near its start is not of this kind, and may be a
/// scan or an annotation.
void prepare_to_write(const fs::path& file, std::string_view mark) {
  if (!file.has_filename() || fs::is_directory(file))
    throw UsageError(fmt::format("{} is a folder, not a file", file.string()));
  std::string start(256, '\0');
  if (std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount() > 0 &&
      start.find(mark) == std::string::npos)
    throw UsageError(fmt::format("{} was not written by redseal train, so it is not replaced", file.string()));
  std::error_code reported_below;
  fs::create_directories(file.parent_path(), reported_below);
  const io::AtomicFile trial(file);
}

std::optional<Model> model_to_replace(const fs::path& file) {
  if (!fs::exists(file)) return std::nullopt;
  try {
    return Model::load(file);
  } catch (const Error& error) {
    print_notes({fmt::format("Not compared with {}.", error.what())});
    return std::nullopt;
  }
}

/// It shows the user's pages, so it is as private as the output of extract.
void write_report(const fs::path& file, std::string_view html) {
  io::AtomicFile report(file);
  std::error_code no_permissions_on_this_disk;
  fs::permissions(report.temporary(), fs::perms::owner_read | fs::perms::owner_write, no_permissions_on_this_disk);
  report.append(io::as_bytes(html));
  report.commit();
}

void print_comparison(const Training& result) {
  for (const training::ComparisonTable& table : training::comparison_tables(result)) {
    fmt::print("{}\n{:<18}{:>8}{:>8}\n", table.title, "", "old", "new");
    for (const auto& row : table.rows) fmt::print("  {:<16}{:>8}{:>8}\n", row.figure, row.old_model, row.new_model);
    fmt::print("\n");
  }
  fmt::print("{}\n\n", result.verdict);
}

void print_file(std::string_view what, const fs::path& file) {
  fmt::print("{:<11}{}\n", what, io::printable(file.string()));
}

}  // namespace

int train_command(const Arguments& arguments) {
  TrainCommand command;
  TrainOptions& options = command.options;
  CommandLine line(kIntroduction, kExamples);
  add_options(line, command);
  add_learner_options(line, options.fit);
  const std::optional<Arguments> operands = line.parse(arguments);
  if (!operands) return kSuccess;

  const auto folders = data_folders(*operands);
  if (command.output.empty()) throw UsageError("name the new model's file with -o");
  options.compare = !command.no_compare;
  options.hold_out = !command.no_hold_out;
  options.report = options.compare && !command.no_report;
  if (!options.report && !command.report.empty())
    throw UsageError("--report cannot go with --no-report or --no-compare");
  if (command.report.empty()) command.report = fs::path(command.output).replace_extension(".report.html");
  if (fs::weakly_canonical(fs::absolute(command.report)) == fs::weakly_canonical(fs::absolute(command.output)))
    throw UsageError("the report and the model need different files");
  prepare_to_write(command.output, "redseal-model");
  if (options.report) prepare_to_write(command.report, "redseal");
  if (options.compare) options.old = model_to_replace(command.output);

  const Training result = train(folders, options);
  const std::optional<fs::path> kept = save_model(result.model, command.output);
  print_notes(result.notes);
  if (options.compare) print_comparison(result);
  print_file("New model:", command.output);
  if (kept) print_file("Old model:", *kept);
  if (options.report) {
    write_report(command.report, result.report);
    print_file("Report:", command.report);
  }
  return kSuccess;
}

}  // namespace redseal::cli
