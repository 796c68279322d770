#pragma once

#include <array>
#include <cstdio>
#include <filesystem>
#include <optional>

#include "batch/batch.hpp"
#include "cli/interruption.hpp"
#include "cli/progress_bar.hpp"

namespace redseal::cli {

/// All that `redseal extract` prints. With `json`, standard output gets the records and nothing else.
class ExtractPrinter final : public batch::Observer {
 public:
  ExtractPrinter(std::filesystem::path output, bool json) : output_(std::move(output)), json_(json) {}

  void waiting() override;
  void started(std::size_t documents, std::size_t skipped_files) override;
  void finished(const batch::Result& result, bool reused) override;
  /// Throws Interrupted after Ctrl-C.
  void working(double share) override;

  void summarise(const batch::Outcome& outcome);
  void stopped();
  bool any_failed() const { return with_errors_ > 0; }

 private:
  void print(std::FILE* stream, const std::string& text);
  void print_findings(const batch::Result& result, const batch::Findings& findings);

  std::filesystem::path output_;
  bool json_;
  std::optional<InterruptionGuard> interruption_;
  std::optional<ProgressBar> bar_;

  std::size_t total_ = 0;
  std::size_t done_ = 0;
  std::size_t reused_ = 0;
  std::size_t skipped_ = 0;
  std::size_t with_errors_ = 0;
  std::array<std::size_t, 4> verdicts_{};
  std::size_t pages_ = 0;
  std::size_t fresh_pages_ = 0;
  std::size_t grey_pages_ = 0;
  std::size_t seals_ = 0;
};

}  // namespace redseal::cli
