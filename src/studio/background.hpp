#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace redseal::studio {

/// Work that nobody is waiting for, which gives way to work that somebody is.
class Background {
 public:
  /// Calls `proceed` before each step. That waits out any pause, and returns false once the job is obsolete.
  using Proceed = std::function<bool()>;
  using Job = std::function<void(const Proceed& proceed)>;

  explicit Background(unsigned threads);

  /// Drops the waiting jobs and makes the running ones obsolete. Jobs must not throw.
  void replace(std::deque<Job> jobs);
  /// No step starts while the result lives.
  [[nodiscard]] std::shared_ptr<void> pause();

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Job> jobs_;
  int round_ = 0;
  int pauses_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace redseal::studio
