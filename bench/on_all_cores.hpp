#pragma once

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

/// Calls `work` with each number from `first` up to but not including `last`.
template <class Work>
void on_all_cores(int first, int last, const Work& work) {
  std::atomic<int> next = first;
  std::vector<std::jthread> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (std::jthread& worker : workers) {
    worker = std::jthread([&] {
      for (int i = next++; i < last; i = next++) work(i);
    });
  }
}
