#pragma once

#include <algorithm>
#include <limits>
#include <numeric>
#include <random>
#include <vector>

#include "learn/samples.hpp"
#include "redseal/learner.hpp"

namespace redseal::learn {

/// Fisher–Yates, because std::shuffle's order differs between standard libraries.
template <class Item>
void shuffle(std::vector<Item>& items, std::mt19937_64& random) {
  for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[random() % i]);
}

struct Passes {
  std::vector<double> coefficients;  ///< For each sample, the multiple of it that joins the separator.
  std::vector<Epoch> epochs;
};

/// The learning rule, shared by both forms. `state` offers score(i), add(i, multiple) and self_product(i).
template <class State>
Passes run_passes(State& state, const Samples& samples, const LearnerOptions& options,
                  std::span<const double> head_start = {}) {
  constexpr double kSettledMargin = 1e-2;  // Smaller corrections cost a pass and move nothing that matters.
  const std::size_t count = samples.size();
  const auto class_weight = [&](std::size_t members) {
    return options.balance && members > 0 ? 0.5 * static_cast<double>(count) / static_cast<double>(members) : 1.0;
  };
  const double positive_weight = class_weight(samples.positives());
  const double negative_weight = class_weight(count - samples.positives());

  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::mt19937_64 random(options.seed);
  std::vector<double> alpha(count);
  for (std::size_t i = 0; i < head_start.size(); ++i) {
    alpha[i] = std::abs(head_start[i]);
    if (alpha[i] != 0) state.add(i, head_start[i]);
  }
  std::vector<double> alpha_by_time(count);  // Gives the average without summing a separator at every step.
  double time = 0;
  std::size_t fewest_errors = std::numeric_limits<std::size_t>::max();
  int stale_epochs = 0;

  Passes passes;
  for (int pass = 0; pass < options.epochs; ++pass) {
    if (options.shuffle) shuffle(order, random);
    Epoch epoch;
    bool moved = false;
    for (const std::size_t i : order) {
      const double margin = samples.y(i) * state.score(i);
      const double weight = samples.weight(i) * (samples.y(i) > 0 ? positive_weight : negative_weight);
      double step = 0;
      if (margin <= 0) {
        epoch.loss -= margin;
        ++epoch.errors;
        step = options.rate * weight;
      }
      if (options.variant == Variant::margin) {
        // The AdaTron rule: step to a margin of 1, and take back what proved too much.
        const double gap = std::abs(1 - margin) < kSettledMargin ? 0 : 1 - margin;
        const double wanted = alpha[i] + std::min(options.rate, 1.0) * gap / (state.self_product(i) + 1);
        step = std::clamp(wanted, 0.0, options.margin_cap * weight) - alpha[i];
      }
      if (step != 0) {
        state.add(i, step * samples.y(i));
        alpha[i] += step;
        alpha_by_time[i] += step * time;
        moved = true;
      }
      ++time;
    }
    passes.epochs.push_back(epoch);
    if (!moved) {
      time = 0;  // This separator makes no error, which an average with earlier ones might.
      break;
    }
    stale_epochs = epoch.errors < fewest_errors ? 0 : stale_epochs + 1;
    fewest_errors = std::min(fewest_errors, epoch.errors);
    if (options.patience > 0 && stale_epochs >= options.patience) break;
  }

  const bool average = options.variant == Variant::averaged && time > 0;
  for (std::size_t i = 0; i < count; ++i)
    alpha[i] = samples.y(i) * (alpha[i] - (average ? alpha_by_time[i] / time : 0));
  passes.coefficients = std::move(alpha);
  return passes;
}

}  // namespace redseal::learn
