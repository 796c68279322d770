#include "cli/interruption.hpp"

namespace redseal::cli {
namespace {

constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

volatile std::sig_atomic_t noted = 0;

}  // namespace

InterruptionGuard::InterruptionGuard() {
  struct sigaction note {};
  note.sa_handler = [](int signal) { noted = signal; };
  for (std::size_t index = 0; index < kSignals.size(); ++index) {
    sigaction(kSignals[index], nullptr, &before_.at(index));
    // What nohup made us ignore stays ignored.
    if (before_[index].sa_handler != SIG_IGN) sigaction(kSignals[index], &note, nullptr);
  }
}

InterruptionGuard::~InterruptionGuard() {
  for (std::size_t index = 0; index < kSignals.size(); ++index) sigaction(kSignals[index], &before_[index], nullptr);
  if (noted != 0) std::raise(noted);
}

void throw_if_interrupted() {
  if (noted != 0) throw Interrupted("interrupted");
}

}  // namespace redseal::cli
