#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace redseal::cli {

struct Progress {
  std::size_t total = 0;   ///< Documents.
  double done = 0;         ///< With the share of the one in hand.
  std::size_t reused = 0;  ///< Of those done. They took no time, so they say nothing about the rest.
  std::size_t pages_read = 0;
};

/// The bar, the rate and the time left, in at most `columns` characters.
std::string progress_line(const Progress& progress, double seconds, std::size_t columns);

/// Keeps a line at the bottom of standard error up to date, if that is a terminal.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void update(const Progress& progress);
  /// Makes way for other output, until the next update.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  bool showing_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace redseal::cli
