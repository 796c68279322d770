#include "training/evaluation.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <map>

#include "extract/extract_page.hpp"
#include "image/boxes.hpp"
#include "training/dataset.hpp"

namespace redseal {
namespace training {
namespace {

constexpr double kMatchingOverlap = 0.7;

Tally score_pixels(const PageResult& found, const cv::Mat& truth) {
  if (truth.empty()) return {};
  Tally tally;
  const cv::Mat mask = found.mask();
  const cv::Mat ink = truth == kInk;
  tally.found = cv::countNonZero(ink & mask);
  tally.missed = cv::countNonZero(ink) - tally.found;
  tally.false_finds = cv::countNonZero((truth == kNotInk) & mask);
  return tally;
}

}  // namespace

SealMatches match_seals(const PageResult& found, const Labels& labels) {
  std::vector<cv::Rect> unmatched;
  unmatched.reserve(found.seals.size());
  for (const Seal& seal : found.seals) unmatched.push_back(seal.box);

  SealMatches matches;
  for (const Region& seal : labels.seals) {
    const auto overlap = std::bind_front(iou, seal.box);
    const auto best = std::ranges::max_element(unmatched, {}, overlap);
    if (best == unmatched.end() || overlap(*best) < kMatchingOverlap) {
      matches.missed.push_back(seal.box);
    } else {
      matches.found.push_back(*best);
      unmatched.erase(best);
    }
  }
  for (const cv::Rect& box : unmatched) {
    const bool judged = labels.rest != Labels::Rest::unknown || mostly_in(box, labels.not_seals);
    if (judged && !mostly_in(box, labels.ignored)) matches.false_finds.push_back(box);
  }
  return matches;
}

Score score_page(const PageResult& found, const Labels& labels) {
  const SealMatches matches = match_seals(found, labels);
  return {{std::ssize(matches.found), std::ssize(matches.missed), std::ssize(matches.false_finds)},
          score_pixels(found, labels.pixels)};
}

std::vector<Example> ignoring(std::vector<Example> examples, const std::vector<UnboxedSeal>& unboxed) {
  std::map<std::string, std::vector<Region>> by_page;
  for (const UnboxedSeal& seal : unboxed) by_page[seal.page].push_back({seal.box, {}, {}});
  for (Example& example : examples) {
    example.load = [load = example.load, regions = by_page[example.name]] {
      LabelledPage labelled = load();
      labelled.labels.ignored.insert(labelled.labels.ignored.end(), regions.begin(), regions.end());
      return labelled;
    };
  }
  return examples;
}

Evaluation total_of(std::vector<PageScore> pages) {
  Evaluation evaluation;
  for (const PageScore& page : pages) {
    evaluation.total.seals += page.score.seals;
    evaluation.total.pixels += page.score.pixels;
  }
  evaluation.pages = std::move(pages);
  return evaluation;
}

std::vector<Evaluation> evaluate(std::span<const Example> examples, std::span<const Model> models,
                                 const ExtractOptions& options) {
  std::vector scores(models.size(), std::vector<PageScore>(examples.size()));
  tbb::parallel_for(std::size_t{0}, examples.size(), [&](std::size_t page) {
    // Or a thread that waits inside one page would start on another, and memory would have no bound.
    tbb::this_task_arena::isolate([&] {
      const LabelledPage labelled = examples[page].load();
      for (std::size_t model = 0; model < models.size(); ++model) {
        const PageResult found = extract_page(*labelled.page, models[model], options, {.cutouts = false}).result;
        scores[model][page] = {examples[page].name, score_page(found, labelled.labels)};
      }
    });
  });
  std::vector<Evaluation> evaluations(models.size());
  std::ranges::transform(scores, evaluations.begin(), total_of);
  return evaluations;
}

}  // namespace training

Evaluation evaluate(const std::vector<std::filesystem::path>& folders, const Model& model, const DataOptions& data,
                    const ExtractOptions& options) {
  training::Dataset dataset = training::require_dataset(folders, data);
  Evaluation evaluation = training::evaluate(dataset.examples, {&model, 1}, options).front();
  evaluation.notes = std::move(dataset.notes);
  return evaluation;
}

}  // namespace redseal
