#pragma once

#include <optional>
#include <vector>

#include "batch/result.hpp"
#include "batch/settings.hpp"

namespace redseal::batch {

/// One call of a Reader.
struct Step {
  enum Kind { open, read_page, clean };

  Kind kind = open;
  std::vector<int> pages{};
};

/// The supervisor's side of one document: puts its result together from the steps, in whatever order they end.
class Job {
 public:
  /// A result with pages is finished already. One without waits for Step::open.
  explicit Job(Result result) : result_(std::move(result)), steps_left_(result_.pages.empty() ? 1 : 0) {}

  /// Takes what a step returned, or a failure() in its place, and returns the steps that can start now.
  std::vector<Step> absorb(const Step& step, Result part, const Settings& settings);

  bool is_finished() const { return steps_left_ == 0; }
  /// From 0 to 1.
  double share_done() const;
  /// How many times as long as reading one page the step may take.
  double pages_of_work(const Step& step) const;
  Result& result() { return result_; }

 private:
  std::vector<Step> after_opening(Result part, const Settings& settings);
  std::vector<Step> after_reading(const Settings& settings);
  void after_cleaning(const PageRecord& outcome);

  Result result_;
  std::size_t steps_left_;
};

}  // namespace redseal::batch
