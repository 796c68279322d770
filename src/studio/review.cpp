#include "studio/review.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "image/boxes.hpp"
#include "redseal/error.hpp"
#include "studio/doubts.hpp"
#include "training/evaluation.hpp"

namespace redseal::studio {
namespace {

using training::Corrections;

std::shared_ptr<const Page> decode(const Scan& scan, int number, const ReadOptions& options) {
  const std::unique_ptr<io::Document> document = scan.open(options);
  if (number > document->page_count()) throw Error(fmt::format("the file no longer has a page {}", number));
  return document->page(number - 1);
}

History read_history(const Scan& scan, int number, cv::Size size) {
  Corrections corrections = scan.dropped ? Corrections{} : training::read_corrections(scan.address(number));
  if (!corrections.page_size.empty() && corrections.page_size != size)
    throw Error(fmt::format("its size has changed since it was corrected in {}", training::kCorrectionsFolder));
  return {std::move(corrections), size};
}

training::Labels labels_of(const Corrections& corrections) {
  training::Labels labels;
  for (const cv::Rect& box : corrections.seals) labels.seals.push_back({box, {}, {}});
  for (const cv::Rect& box : corrections.not_seals) labels.not_seals.push_back({box, {}, {}});
  labels.rest = corrections.checked ? training::Labels::Rest::checked : training::Labels::Rest::unknown;
  return labels;
}

}  // namespace

Verdicts verdicts_of(const PageResult& found, const Corrections& corrections) {
  const training::SealMatches matches = training::match_seals(found, labels_of(corrections));
  Verdicts verdicts;
  for (const Seal& seal : found.seals) {
    const bool confirmed = std::ranges::count(matches.found, seal.box) > 0;
    const bool rejected = std::ranges::count(matches.false_finds, seal.box) > 0;
    verdicts.seals.push_back(confirmed ? Verdict::seal : rejected ? Verdict::not_seal : Verdict::none);
  }
  for (const cv::Rect& box : matches.missed) verdicts.marks.push_back({box, Verdict::seal});
  for (const cv::Rect& box : corrections.not_seals) {
    const auto is_rejected = [&](cv::Rect find) { return share_inside(find, box) >= kRejectedShare; };
    if (std::ranges::none_of(matches.false_finds, is_rejected)) verdicts.marks.push_back({box, Verdict::not_seal});
  }
  return verdicts;
}

Review::Review(Scan scan, int number, const ReadOptions& options)
    : scan_(std::move(scan)),
      number_(number),
      stamp_(scan_.stamp(number)),
      page_(decode(scan_, number, options)),
      history_(read_history(scan_, number, page_->size())) {}

bool Review::is_current() const {
  const std::lock_guard lock(mutex_);
  return scan_.stamp(number_) == stamp_;
}

Snapshot Review::snapshot(const NumberedModel& model) {
  const std::lock_guard lock(mutex_);
  if (extracted_by_ != model.number) {
    extraction_ = std::make_shared<const Extraction>(extract_page(*page_, model.model, {}, {.patches = true}));
    doubts_ = find_with_doubts(*page_, model.model).seals;
    std::erase_if(doubts_, std::not_fn(is_doubt));
    extracted_by_ = model.number;
  }
  const Corrections& corrections = history_.corrections();
  std::vector<Seal> open = doubts_;
  std::erase_if(open, [&](const Seal& doubt) { return corrections.checked || is_judged(doubt.box, corrections); });
  return {page_, extraction_, model.number, corrections, history_.can_undo(), history_.can_redo(), std::move(open)};
}

Corrections Review::change(const std::function<void(History&)>& change) {
  const std::lock_guard lock(mutex_);
  History changed = history_;
  change(changed);
  training::write_corrections(scan_.address(number_), page_->size(), changed.corrections());
  history_ = std::move(changed);
  stamp_ = scan_.stamp(number_);
  return history_.corrections();
}

}  // namespace redseal::studio
