#pragma once

#include <span>
#include <vector>

#include "redseal/evaluate.hpp"
#include "redseal/model.hpp"
#include "training/example.hpp"
#include "training/fit.hpp"

namespace redseal::training {

struct SealMatches {
  std::vector<cv::Rect> found;
  std::vector<cv::Rect> missed;
  std::vector<cv::Rect> false_finds;
};

/// Finds that lie mostly in an ignored region, or where the labels say nothing, count neither way.
SealMatches match_seals(const PageResult& found, const Labels& labels);

/// What `found` gets right and wrong on a page with these labels.
Score score_page(const PageResult& found, const Labels& labels);

/// A seal that nobody boxed is no mistake of the model that finds it.
std::vector<Example> ignoring(std::vector<Example> examples, const std::vector<UnboxedSeal>& unboxed);

Evaluation total_of(std::vector<PageScore> pages);

/// One evaluation for each model, in order. Loads each page once, and uses every core.
std::vector<Evaluation> evaluate(std::span<const Example> examples, std::span<const Model> models,
                                 const ExtractOptions& options = {});

}  // namespace redseal::training
