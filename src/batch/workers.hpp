#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "batch/descriptor.hpp"

namespace redseal::batch {

/// A piece of work, as numbers whose meaning is the caller's.
using Request = std::vector<int>;

/// Long-lived child processes that answer requests, so that a crash or a hang costs one request and no more. They are
/// forked when first needed, so the calling process must not start threads. They die with it.
class Workers {
 public:
  using Seconds = std::chrono::duration<double>;
  /// Runs in a worker.
  using Serve = std::function<std::string(const Request&)>;

  struct Reply {
    Request request;
    std::string answer;
    std::string failure;  ///< Why there is no answer.
  };

  Workers(int count, Serve serve);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  int idle() const;
  /// One worker must be idle.
  void start(Request request, Seconds timeout);
  /// Waits for replies, but only briefly, so that the caller can show progress and notice signals. A request whose
  /// worker dies is tried once more in a fresh one, since an earlier request may have been the cause.
  std::vector<Reply> wait();
  /// Kills the workers without waiting until they are gone.
  void dismiss() const;

 private:
  struct Worker {
    pid_t process = 0;
    Descriptor socket;
    std::optional<Request> request;
    bool second_try = false;
    Seconds timeout{};
    Seconds waited{};
    std::string received;

    bool is_idle() const { return !request; }
  };

  void spawn(Worker& worker);
  void assign(Worker& worker, Request request, Seconds timeout);
  std::optional<Reply> receive(Worker& worker);
  static int bury(const Worker& worker);

  std::vector<Worker> workers_;
  Serve serve_;
};

}  // namespace redseal::batch
