#include "studio/background.hpp"

namespace redseal::studio {

Background::Background(unsigned threads) {
  while (threads_.size() < threads) threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void Background::replace(std::deque<Job> jobs) {
  const std::lock_guard lock(mutex_);
  jobs_ = std::move(jobs);
  ++round_;
  changed_.notify_all();
}

std::shared_ptr<void> Background::pause() {
  const std::lock_guard lock(mutex_);
  ++pauses_;
  return {nullptr, [this](void*) {
            const std::lock_guard again(mutex_);
            --pauses_;
            changed_.notify_all();
          }};
}

void Background::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !jobs_.empty(); }) && !stop.stop_requested()) {
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    const Proceed proceed = [&, round = round_] {
      std::unique_lock step(mutex_);
      changed_.wait(step, stop, [&] { return pauses_ == 0; });
      return round == round_ && !stop.stop_requested();
    };
    lock.unlock();
    if (proceed()) job(proceed);
    lock.lock();
  }
}

}  // namespace redseal::studio
