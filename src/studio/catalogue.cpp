#include "studio/catalogue.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "io/text.hpp"
#include "studio/http.hpp"
#include "training/annotations/words.hpp"

namespace redseal::studio {
namespace {

constexpr std::size_t kDroppedBytes = 2 * kUploadLimit;

std::string searchable(const std::string& name) { return training::folded(io::valid_utf8(name)); }

bool passes(const PageStatus& status, Filter filter) {
  if (filter == Filter::unchecked) return !status.checked && !status.error;
  if (filter == Filter::corrected) return status.corrected;
  return filter == Filter::all || status.error;
}

/// After every certainty come the pages still waiting, then those on which no correction could help.
double place_of(const PageStatus& status) {
  if (status.error) return 4;
  if (!status.rank) return 2;
  return status.rank->colour ? status.rank->certainty : 3;
}

bool is_checked(const Scan& scan, int page) {
  try {
    return training::read_corrected_boxes(scan.address(page)).checked;
  } catch (const Error&) {
    return false;  // Opening the page tells what is wrong with its corrections.
  }
}

}  // namespace

const PageStatus& Catalogue::Entry::status(int page) const {
  static const PageStatus unknown;
  const auto found = statuses.find(page);
  return found == statuses.end() ? unknown : found->second;
}

Catalogue::Catalogue(const std::filesystem::path& folder) : folder_(std::filesystem::canonical(folder)) { rescan(); }

void Catalogue::rescan() {
  const std::vector<Scan> scans = find_scans(folder_);
  const std::vector<training::PageAddress> corrected = training::corrected_pages(folder_);
  const std::lock_guard lock(mutex_);
  std::map<std::string, int> numbers;
  std::map<int, Entry> fresh;
  for (const auto& [number, entry] : entries_) {
    if (entry.scan.dropped) fresh.emplace(number, entry);
    if (!entry.scan.dropped) numbers[entry.scan.name] = number;
  }
  for (const Scan& scan : scans) {
    const auto [named, is_new] = numbers.try_emplace(scan.name, next_number_);
    if (is_new) ++next_number_;
    Entry entry{scan, searchable(scan.name), stamp_of(std::array{folder_ / scan.name})};
    if (!is_new && entries_.at(named->second).stamp == entry.stamp) entry = entries_.at(named->second);
    for (auto& [page, status] : entry.statuses) status.corrected = status.checked = false;
    fresh.emplace(named->second, std::move(entry));
  }
  entries_ = std::move(fresh);

  for (const training::PageAddress& address : corrected) {
    const auto named = numbers.find(address.document);
    if (named == numbers.end() || !entries_.contains(named->second)) continue;
    Entry& entry = entries_.at(named->second);
    entry.statuses[address.page].corrected = true;
    entry.statuses[address.page].checked = is_checked(entry.scan, address.page);
  }
}

int Catalogue::add_dropped(Scan scan, int pages) {
  const std::lock_guard lock(mutex_);
  std::string searched_name = searchable(scan.name);
  entries_.emplace(next_number_, Entry{std::move(scan), std::move(searched_name), {}, pages});
  std::size_t bytes = 0;
  for (auto entry = entries_.end(); entry != entries_.begin();) {
    const auto& dropped = (--entry)->second.scan.dropped;
    if (dropped && (bytes += dropped->size()) > kDroppedBytes) entry = entries_.erase(entry);
  }
  return next_number_++;
}

std::vector<Row> Catalogue::first_pages() const {
  const std::lock_guard lock(mutex_);
  std::vector<Row> rows;
  rows.reserve(entries_.size());
  for (const auto& [number, entry] : entries_) rows.push_back(entry.row({number, 1}));
  return rows;
}

std::optional<Row> Catalogue::find(PageId id) const {
  const std::lock_guard lock(mutex_);
  const auto entry = entries_.find(id.document);
  if (entry == entries_.end() || id.page < 1 || id.page > entry->second.pages) return std::nullopt;
  return entry->second.row(id);
}

Listing Catalogue::list(const Selection& selection, int model) const {
  const std::string search = searchable(selection.search);
  const std::lock_guard lock(mutex_);
  Listing listing;
  std::vector<std::tuple<double, int, int>> order;
  for (const auto& [number, entry] : entries_) {
    const bool named = entry.searched_name.find(search) != std::string::npos;
    listing.total += entry.pages;
    for (int page = 1; page <= entry.pages; ++page) {
      const PageStatus& status = entry.status(page);
      if (status.ranked_by == model) ++listing.ranked;
      if (named && passes(status, selection.filter))
        order.emplace_back(entry.scan.dropped ? -number : place_of(status), number, page);
    }
  }
  listing.matching = order.size();
  const std::size_t end = std::min(order.size(), selection.offset + selection.limit);
  std::partial_sort(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(end), order.end());
  for (std::size_t i = selection.offset; i < end; ++i) {
    const auto [place, number, page] = order[i];
    listing.rows.push_back(entries_.at(number).row({number, page}));
  }
  return listing;
}

void Catalogue::set_page_count(int document, int pages) {
  const std::lock_guard lock(mutex_);
  if (const auto entry = entries_.find(document); entry != entries_.end()) entry->second.pages = pages;
}

void Catalogue::update(PageId id, const std::function<void(PageStatus&)>& change) {
  const std::lock_guard lock(mutex_);
  if (const auto entry = entries_.find(id.document); entry != entries_.end()) change(entry->second.statuses[id.page]);
}

}  // namespace redseal::studio
