#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "extract/extract_page.hpp"
#include "studio/edits.hpp"
#include "studio/numbered_model.hpp"
#include "studio/scan.hpp"

namespace redseal::studio {

/// A page at one moment, with what the model and the user say about it. Later edits leave it as it is.
struct Snapshot {
  std::shared_ptr<const Page> page;
  std::shared_ptr<const Extraction> extraction;
  int model = 0;
  training::Corrections corrections;
  bool can_undo = false;
  bool can_redo = false;
  std::vector<Seal> doubts{};  ///< Those that no correction has settled.
};

/// The corrections held against the model's finds, by the rules of `evaluate`.
struct Verdicts {
  std::vector<Verdict> seals;  ///< One for each seal found.
  std::vector<Judge> marks;    ///< The user's boxes where the model finds nothing.
};
Verdicts verdicts_of(const PageResult& found, const training::Corrections& corrections);

/// A page that is open for review. Safe to use from several threads.
class Review {
 public:
  /// Decodes the page and reads its corrections. Throws Error.
  Review(Scan scan, int number, const ReadOptions& options);

  const Page& page() const { return *page_; }
  /// False once something else has changed the document or the corrections.
  bool is_current() const;

  Snapshot snapshot(const NumberedModel& model);
  /// Saves and returns the result. If saving fails, the change has not happened.
  training::Corrections change(const std::function<void(History&)>& change);

 private:
  Scan scan_;
  int number_;
  mutable std::mutex mutex_;
  Stamp stamp_;
  std::shared_ptr<const Page> page_;
  History history_;
  std::shared_ptr<const Extraction> extraction_;
  std::vector<Seal> doubts_;
  int extracted_by_ = -1;
};

}  // namespace redseal::studio
