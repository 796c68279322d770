#include "studio/ranking.hpp"

#include "studio/doubts.hpp"

namespace redseal::studio {
namespace {

Rank rank_page(const Page& page, const Model& model) {
  const PageResult result = find_with_doubts(page, model);
  Rank rank{.colour = result.colour};
  for (const Seal& seal : result.seals) {
    if (!is_doubt(seal)) ++rank.seals;
    rank.certainty = std::min(rank.certainty, std::max(seal.score, 1 - seal.score));
  }
  return rank;
}

bool may_have_uncounted_pages(const Row& first) {
  const auto format = io::parse_format(std::filesystem::path(first.scan.name).extension().string());
  return first.status.ranked_by < 0 && (format == io::Format::pdf || format == io::Format::tiff);
}

struct Ranker {
  Catalogue& catalogue;
  NumberedModel model;
  ReadOptions options;

  std::unique_ptr<io::Document> open(const Row& row) const {
    std::unique_ptr<io::Document> document = row.scan.open(options);
    catalogue.set_page_count(row.id.document, std::max(1, document->page_count()));
    return document;
  }

  void count(const Row& first) const {
    try {
      open(first);
    } catch (const std::exception& error) {
      record(first.id, std::nullopt, error.what());
    }
  }

  void rank(int number, const Background::Proceed& proceed) const {
    std::unique_ptr<io::Document> document;
    for (PageId id{number, 1}; proceed(); ++id.page) {
      const std::optional<Row> row = catalogue.find(id);
      if (!row) return;
      if (row->status.ranked_by == model.number) continue;
      try {
        if (!document) document = open(*row);
        const Rank rank = rank_page(*document->page(id.page - 1), model.model);
        if (proceed()) record(id, rank, std::nullopt);
      } catch (const std::exception& error) {
        if (proceed()) record(id, std::nullopt, error.what());
      }
    }
  }

  void record(PageId id, const std::optional<Rank>& rank, const std::optional<std::string>& error) const {
    catalogue.update(id, [&](PageStatus& status) {
      status.rank = rank;
      status.error = error;
      status.ranked_by = model.number;
    });
  }
};

}  // namespace

std::deque<Background::Job> ranking_jobs(Catalogue& catalogue, const NumberedModel& model, const ReadOptions& options) {
  const auto ranker = std::make_shared<const Ranker>(Ranker{catalogue, model, options});
  const std::vector<Row> documents = catalogue.first_pages();
  std::deque<Background::Job> jobs;
  for (const Row& first : documents) {
    if (may_have_uncounted_pages(first)) jobs.emplace_back([ranker, first](const auto&) { ranker->count(first); });
  }
  for (const Row& first : documents) {
    Background::Job job = [ranker, number = first.id.document](const auto& proceed) { ranker->rank(number, proceed); };
    jobs.insert(first.scan.dropped ? jobs.begin() : jobs.end(), std::move(job));
  }
  return jobs;
}

}  // namespace redseal::studio
