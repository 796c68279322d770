#include "studio/studio.hpp"

#include <algorithm>
#include <utility>

#include "studio/http.hpp"
#include "studio/ranking.hpp"

namespace redseal::studio {
namespace {

/// Pages stay open, with their undo history, up to about ten A4 pages at 300 dpi.
constexpr double kOpenPixels = 90e6;
constexpr std::size_t kOpenPages = 50;

/// Half of the cores are left to the open page and the browser.
unsigned ranking_threads() { return std::clamp(std::thread::hardware_concurrency() / 2, 1U, 8U); }

std::filesystem::path model_file_of(const Settings& settings) {
  const std::filesystem::path beside = settings.folder / training::kCorrectionsFolder / "model.json";
  return std::filesystem::absolute(settings.model_file.empty() ? beside : settings.model_file).lexically_normal();
}

}  // namespace

Studio::Studio(const Settings& settings)
    : read_(settings.data.read),
      model_file_(model_file_of(settings)),
      catalogue_(settings.folder),
      trainer_(catalogue_.folder(), settings.data, settings.model),
      ranking_(ranking_threads()) {
  rank();
  trainer_.prepare();
}

void Studio::rank() { ranking_.replace(ranking_jobs(catalogue_, trainer_.model(), read_)); }

Row Studio::row(PageId id) const {
  std::optional<Row> row = catalogue_.find(id);
  if (!row) throw Refusal(Status::not_found, "there is no such page");
  return std::move(*row);
}

void Studio::rescan() {
  catalogue_.rescan();
  rank();
  trainer_.forget_pages();
  trainer_.prepare();
}

PageId Studio::drop(std::string name, io::Bytes bytes) {
  Scan scan{{}, std::move(name), std::make_shared<const io::Bytes>(std::move(bytes))};
  const int pages = scan.open(read_)->page_count();
  const int document = catalogue_.add_dropped(std::move(scan), pages);
  rank();
  return {document, 1};
}

std::shared_ptr<Review> Studio::review(PageId id) {
  const Scan scan = row(id).scan;
  const std::lock_guard lock(reviews_mutex_);
  const bool moved_on = !reviews_.empty() && reviews_.front().first != id;
  if (moved_on && std::exchange(corrected_since_preparing_, false)) trainer_.prepare();

  reviews_.remove_if([&](const auto& open) { return open.first == id && !open.second->is_current(); });
  const auto open = std::ranges::find_if(reviews_, [&](const auto& other) { return other.first == id; });
  if (open == reviews_.end()) {
    reviews_.emplace_front(id, std::make_shared<Review>(scan, id.page, read_));
  } else {
    reviews_.splice(reviews_.begin(), reviews_, open);
  }

  double pixels = 0;
  std::size_t pages = 0;
  reviews_.remove_if([&](const auto& older) {
    pixels += older.second->page().size().area();
    return ++pages > kOpenPages || (pages > 1 && pixels > kOpenPixels);
  });
  return reviews_.front().second;
}

Snapshot Studio::snapshot(PageId id) {
  const auto pause = ranking_.pause();
  return review(id)->snapshot(trainer_.model());
}

void Studio::change(PageId id, const std::function<void(History&)>& change) {
  const training::Corrections now = review(id)->change(change);
  catalogue_.update(id, [&](PageStatus& status) {
    status.corrected = !now.empty();
    status.checked = now.checked;
  });
  const std::lock_guard lock(reviews_mutex_);
  corrected_since_preparing_ = true;
}

void Studio::retrain() {
  const auto pause = ranking_.pause();
  trainer_.retrain();
  rank();
}

void Studio::revert() {
  trainer_.revert();
  rank();
}

Figures Studio::figures() {
  const auto pause = ranking_.pause();
  return trainer_.figures();
}

}  // namespace redseal::studio
