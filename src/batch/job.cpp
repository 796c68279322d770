#include "batch/job.hpp"

#include <algorithm>

namespace redseal::batch {

std::vector<Step> Job::absorb(const Step& step, Result part, const Settings& settings) {
  --steps_left_;
  result_.files.insert(result_.files.end(), part.files.begin(), part.files.end());
  std::vector<Step> next;
  if (step.kind == Step::open) {
    next = after_opening(std::move(part), settings);
  } else if (step.kind == Step::read_page) {
    result_.pages.push_back(std::move(part.pages.front()));
    result_.pages.back().page = step.pages.front();
    if (steps_left_ == 0) next = after_reading(settings);
  } else {
    after_cleaning(part.pages.front());
  }
  steps_left_ += next.size();
  return next;
}

double Job::share_done() const {
  const std::size_t read = result_.pages.size();
  return static_cast<double>(read) / static_cast<double>(read + steps_left_);
}

double Job::pages_of_work(const Step& step) const {
  constexpr double kCopyingOnePage = 0.1;
  return step.kind == Step::clean ? 1 + static_cast<double>(step.pages.size()) + kCopyingOnePage * result_.page_count
                                  : 1;
}

std::vector<Step> Job::after_opening(Result part, const Settings& settings) {
  result_.content = part.content;
  result_.page_count = part.page_count;
  result_.pages = std::move(part.pages);
  std::vector<Step> next;
  if (!result_.pages.empty()) return next;
  for (const int page : settings.pages.select(result_.page_count)) next.push_back({Step::read_page, {page}});
  return next;
}

std::vector<Step> Job::after_reading(const Settings& settings) {
  std::ranges::sort(result_.pages, {}, &PageRecord::page);
  std::ranges::sort(result_.files, {}, &OutputFile::suffix);
  if (!settings.clean || settings.cleans_each_page() || std::ranges::none_of(result_.pages, &PageRecord::was_read))
    return {};
  Step step{Step::clean};
  for (const PageRecord& record : result_.pages) {
    if (!record.seals.empty()) step.pages.push_back(record.page);
  }
  return {step};
}

void Job::after_cleaning(const PageRecord& outcome) {
  std::vector<std::string> notes = outcome.notes;
  const Findings findings(result_);
  if (outcome.error.empty() && findings.pages_read < result_.page_count) {
    notes.emplace_back("pages that failed or were not chosen are in the clean copy as they were, with any seals");
  }
  for (PageRecord& record : result_.pages) {
    if (!record.was_read()) continue;
    record.clean = outcome.clean;
    record.notes = notes;
    record.error = outcome.error;
    note_doubts(record);
  }
}

}  // namespace redseal::batch
