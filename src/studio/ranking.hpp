#pragma once

#include <deque>

#include "studio/background.hpp"
#include "studio/catalogue.hpp"
#include "studio/numbered_model.hpp"

namespace redseal::studio {

/// Jobs that count the pages of PDFs and TIFFs, then rank every page that `model` has not ranked yet.
std::deque<Background::Job> ranking_jobs(Catalogue& catalogue, const NumberedModel& model, const ReadOptions& options);

}  // namespace redseal::studio
