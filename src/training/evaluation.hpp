#pragma once

#include <span>
#include <vector>

#include "redseal/evaluate.hpp"
#include "redseal/model.hpp"
#include "training/example.hpp"

namespace redseal::training {

/// What `found` gets right and wrong on a page with these labels.
Score score_page(const PageResult& found, const Labels& labels);

/// One evaluation for each model, in order. Loads each page once, and uses every core.
std::vector<Evaluation> evaluate(std::span<const Example> examples, std::span<const Model> models,
                                 const ExtractOptions& options = {});

}  // namespace redseal::training
