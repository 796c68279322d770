#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "studio/scan.hpp"

namespace redseal::studio {

/// Requests name pages by these numbers, never by a path.
struct PageId {
  int document = 0;
  int page = 1;

  bool operator==(const PageId&) const = default;
};

struct Rank {
  int seals = 0;
  double certainty = 1;  ///< The probability that the page's closest decision is right, from 0.5 to 1.
  bool colour = true;
};

struct PageStatus {
  std::optional<Rank> rank;
  std::optional<std::string> error;
  int ranked_by = -1;  ///< The number of the model that gave `rank` or `error`.
  bool corrected = false;
  bool checked = false;
};

enum class Filter { all, unchecked, corrected, failed };

struct Selection {
  Filter filter = Filter::all;
  std::string search{};
  std::size_t offset = 0;
  std::size_t limit = 0;
};

struct Row {
  PageId id;
  Scan scan;
  int pages = 1;
  PageStatus status;
};

struct Listing {
  std::vector<Row> rows;
  std::size_t matching = 0;
  std::size_t total = 0;
  std::size_t ranked = 0;
};

/// What is known of every page. Decodes nothing, and is safe to use from several threads.
class Catalogue {
 public:
  /// Lists the documents in `folder`, each as one page until set_page_count() says otherwise.
  explicit Catalogue(const std::filesystem::path& folder);

  const std::filesystem::path& folder() const { return folder_; }

  /// Catches up with the folder. A document keeps its number, and its ranks unless it has changed.
  void rescan();
  /// Returns its number. The oldest dropped files make room for it.
  int add_dropped(Scan scan, int pages);

  std::vector<Row> first_pages() const;
  /// Empty if there is no such page, or no longer.
  std::optional<Row> find(PageId id) const;
  /// Dropped files come first, then the least certain pages. `model` is the number of the model in use.
  Listing list(const Selection& selection, int model) const;

  /// Both do nothing if the document has gone.
  void set_page_count(int document, int pages);
  void update(PageId id, const std::function<void(PageStatus&)>& change);

 private:
  struct Entry {
    Scan scan;
    std::string searched_name;
    Stamp stamp;
    int pages = 1;
    std::map<int, PageStatus> statuses{};  ///< Corrections may name a page before the pages are counted.

    const PageStatus& status(int page) const;
    Row row(PageId id) const { return {id, scan, pages, status(id.page)}; }
  };

  std::filesystem::path folder_;
  mutable std::mutex mutex_;
  std::map<int, Entry> entries_;
  int next_number_ = 0;
};

}  // namespace redseal::studio
