#include "batch/workers.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "io/files.hpp"
#include "redseal/error.hpp"

namespace redseal::batch {
namespace {

constexpr std::chrono::milliseconds kLongestWait{100};

using Length = std::uint32_t;

/// A failure shows at the next read, as the end of the stream.
void send_message(int socket, std::string_view body) {
  const auto length = static_cast<Length>(body.size());
  std::string message(reinterpret_cast<const char*>(&length), sizeof length);
  message += body;
  for (std::string_view rest = message; !rest.empty();) {
    const ssize_t count = TEMP_FAILURE_RETRY(send(socket, rest.data(), rest.size(), MSG_NOSIGNAL));
    if (count < 0) return;
    rest.remove_prefix(count);
  }
}

/// Returns false at the end of the stream.
bool receive_some(int socket, std::string& received) {
  std::array<char, 16 << 10> chunk;
  const ssize_t count = TEMP_FAILURE_RETRY(recv(socket, chunk.data(), chunk.size(), 0));
  if (count > 0) received.append(chunk.data(), count);
  return count > 0;
}

std::optional<std::string> take_message(std::string& received) {
  Length length = 0;
  if (received.size() < sizeof length) return {};
  std::memcpy(&length, received.data(), sizeof length);
  if (received.size() - sizeof length < length) return {};
  std::string body = received.substr(sizeof length, length);
  received.erase(0, sizeof length + length);
  return body;
}

void become_worker(pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
  // A terminal signals the whole process group, and it is for the parent to answer.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
  // A core dump would hold the document and its password.
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  // Whatever a decoder prints must not end up among the records.
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

/// Neither returns nor throws, because the stack above is a copy of the parent's.
[[noreturn]] void serve_requests(int socket, const Workers::Serve& serve) noexcept {
  std::string received;
  while (receive_some(socket, received)) {
    if (const std::optional<std::string> message = take_message(received)) {
      Request request(message->size() / sizeof(int));
      std::memcpy(request.data(), message->data(), message->size());
      send_message(socket, serve(request));
    }
  }
  _exit(0);
}

std::string describe_death(int status) {
  if (!WIFSIGNALED(status)) return fmt::format("the decoder gave up (exit status {})", WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGKILL) return "the decoder was killed, perhaps for lack of memory";
  return fmt::format("the decoder crashed ({})", strsignal(WTERMSIG(status)));
}

}  // namespace

Workers::Workers(int count, Serve serve) : workers_(count), serve_(std::move(serve)) {}

Workers::~Workers() {
  dismiss();
  for (const Worker& worker : workers_) {
    if (worker.process != 0) bury(worker);
  }
}

int Workers::idle() const { return static_cast<int>(std::ranges::count_if(workers_, &Worker::is_idle)); }

void Workers::start(Request request, Seconds timeout) {
  assign(*std::ranges::find_if(workers_, &Worker::is_idle), std::move(request), timeout);
}

void Workers::dismiss() const {
  for (const Worker& worker : workers_) {
    if (worker.process != 0) kill(worker.process, SIGKILL);
  }
}

void Workers::spawn(Worker& worker) {
  const auto fail = [] { throw Error("cannot start a worker process: " + io::last_cause()); };
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail();
  worker.socket = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) fail();
  if (child == 0) {
    become_worker(parent);
    serve_requests(far_end.number(), serve_);
  }
  worker.process = child;
}

void Workers::assign(Worker& worker, Request request, Seconds timeout) {
  if (worker.process == 0) spawn(worker);
  send_message(worker.socket.number(), {reinterpret_cast<const char*>(request.data()), request.size() * sizeof(int)});
  worker.request = std::move(request);
  worker.second_try = false;
  worker.timeout = timeout;
  worker.waited = {};
}

int Workers::bury(const Worker& worker) {
  kill(worker.process, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(worker.process, &status, 0));
  return status;
}

std::optional<Workers::Reply> Workers::receive(Worker& worker) {
  if (receive_some(worker.socket.number(), worker.received)) {
    std::optional<std::string> answer = take_message(worker.received);
    if (!answer) return {};
    return Reply{*std::exchange(worker.request, {}), std::move(*answer), ""};
  }
  Worker dead = std::exchange(worker, {});
  const int status = bury(dead);
  if (dead.second_try) return Reply{std::move(*dead.request), "", describe_death(status)};
  assign(worker, std::move(*dead.request), dead.timeout);
  worker.second_try = true;
  return {};
}

std::vector<Workers::Reply> Workers::wait() {
  std::vector<pollfd> sockets;
  sockets.reserve(workers_.size());
  Seconds patience = kLongestWait;
  for (const Worker& worker : workers_) {
    sockets.push_back({worker.request ? worker.socket.number() : -1, POLLIN, 0});
    if (worker.request) patience = std::clamp(worker.timeout - worker.waited, Seconds(), patience);
  }
  const auto start = std::chrono::steady_clock::now();
  poll(sockets.data(), sockets.size(),
       static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(patience).count()));
  // Time for which the whole run was stopped, as by Ctrl-Z, is no fault of a page.
  const Seconds waited = std::min<Seconds>(std::chrono::steady_clock::now() - start, 2 * kLongestWait);

  std::vector<Reply> replies;
  for (std::size_t index = 0; index < workers_.size(); ++index) {
    Worker& worker = workers_[index];
    if (!worker.request) continue;
    worker.waited += waited;
    if (sockets[index].revents != 0) {
      if (std::optional<Reply> reply = receive(worker)) replies.push_back(std::move(*reply));
    } else if (worker.waited > worker.timeout) {
      const Worker hung = std::exchange(worker, {});
      bury(hung);
      const std::string failure = fmt::format("not finished after {:g} s (see --timeout)", hung.timeout.count());
      replies.push_back({*hung.request, "", failure});
    }
  }
  return replies;
}

}  // namespace redseal::batch
