#include "training/comparison.hpp"

#include <fmt/format.h>

#include "learn/passes.hpp"

namespace redseal::training {
namespace {

constexpr std::size_t kFewestPages = 10;
constexpr std::size_t kHeldOutOneIn = 5;
constexpr double kNoticeable = 0.005;  // A smaller change of F1 comes and goes with the seed.

bool has_truth(const Tally& tally) { return tally.found + tally.missed > 0; }

struct Changes {
  std::vector<std::string> gains;
  std::vector<std::string> losses;

  void add(std::string_view subject, const Tally& before, const Tally& after) {
    if (!has_truth(before)) return;
    const double change = *after.f1() - *before.f1();
    if (std::abs(change) < kNoticeable) return;
    (change > 0 ? gains : losses)
        .push_back(fmt::format("{} F1 {} from {:.3f} to {:.3f}", subject, change > 0 ? "rises" : "falls", *before.f1(),
                               *after.f1()));
  }
};

Changes changes_of(const Comparison& comparison) {
  const Score& before = comparison.old_model.total;
  const Score& after = comparison.new_model.total;
  Changes changes;
  changes.add("seal", before.seals, after.seals);
  changes.add("pixel", before.pixels, after.pixels);
  if (!has_truth(before.seals) && before.seals != after.seals) {  // Without seals, F1 is 0 however few the errors.
    (after.seals.errors() < before.seals.errors() ? changes.gains : changes.losses)
        .push_back(fmt::format("false seals go from {} to {}", before.seals.errors(), after.seals.errors()));
  }
  return changes;
}

std::string sentence(const Comparison& comparison, std::string_view pages) {
  const auto [gains, losses] = changes_of(comparison);
  const auto listed = [](const std::vector<std::string>& changes) {
    return fmt::format("{}", fmt::join(changes, ", and "));
  };
  const std::string start = fmt::format("On {}, the new model is", pages);
  if (!losses.empty()) {
    return fmt::format("{} WORSE than {}: {}{}.", start, comparison.old_name, listed(losses),
                       gains.empty() ? "" : ", although " + listed(gains));
  }
  if (gains.empty()) return fmt::format("{} as good as {}.", start, comparison.old_name);
  return fmt::format("{} better than {}: {}.", start, comparison.old_name, listed(gains));
}

bool is_worse(const std::optional<Comparison>& comparison) {
  return comparison && !changes_of(*comparison).losses.empty();
}

ComparisonTable table_of(const Comparison& comparison, std::string_view pages) {
  ComparisonTable table{
      fmt::format("{} ({}), against {}", pages, comparison.new_model.pages.size(), comparison.old_name), {}};
  const auto add_ratios = [&](const std::string& subject, const Tally& before, const Tally& after) {
    if (before == Tally{} && after == Tally{}) return;
    table.rows.push_back({subject + " precision", format_ratio(before.precision()), format_ratio(after.precision())});
    table.rows.push_back({subject + " recall", format_ratio(before.recall()), format_ratio(after.recall())});
    table.rows.push_back({subject + " F1", format_ratio(before.f1()), format_ratio(after.f1())});
  };
  const Score& before = comparison.old_model.total;
  const Score& after = comparison.new_model.total;
  table.rows = {{"seals found", std::to_string(before.seals.found), std::to_string(after.seals.found)},
                {"seals missed", std::to_string(before.seals.missed), std::to_string(after.seals.missed)},
                {"false seals", std::to_string(before.seals.false_finds), std::to_string(after.seals.false_finds)}};
  add_ratios("seal", before.seals, after.seals);
  add_ratios("pixel", before.pixels, after.pixels);
  return table;
}

}  // namespace

std::vector<std::size_t> choose_held_out(const std::vector<PageScore>& pages, std::uint64_t seed) {
  if (pages.size() < kFewestPages) return {};
  std::mt19937_64 random(seed);
  std::vector<std::size_t> held_out;
  for (const bool inked : {true, false}) {
    std::vector<std::size_t> group;
    for (std::size_t i = 0; i < pages.size(); ++i) {
      if ((has_truth(pages[i].score.seals) || has_truth(pages[i].score.pixels)) == inked) group.push_back(i);
    }
    learn::shuffle(group, random);
    group.resize((group.size() + kHeldOutOneIn / 2) / kHeldOutOneIn);
    held_out.insert(held_out.end(), group.begin(), group.end());
  }
  std::ranges::sort(held_out);
  return held_out;
}

void judge(Training& training) {
  training.worse = is_worse(training.learned) || is_worse(training.held_out);
  const std::string on_learned = sentence(*training.learned, "the pages it learned from");
  if (!training.held_out) {
    training.verdict = on_learned + " No page was held out, so try it on others with redseal evaluate.";
    return;
  }
  training.verdict = sentence(*training.held_out, "held-out pages");
  if (is_worse(training.learned)) training.verdict = on_learned + " " + training.verdict;
}

std::string format_ratio(std::optional<double> ratio) { return ratio ? fmt::format("{:.3f}", *ratio) : "-"; }

std::vector<ComparisonTable> comparison_tables(const Training& training) {
  std::vector<ComparisonTable> tables;
  if (training.held_out) tables.push_back(table_of(*training.held_out, "Held-out pages"));
  if (training.learned) tables.push_back(table_of(*training.learned, "Training pages"));
  return tables;
}

}  // namespace redseal::training
