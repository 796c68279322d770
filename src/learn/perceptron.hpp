#pragma once

#include <functional>
#include <span>
#include <vector>

#include "learn/kernel.hpp"
#include "learn/samples.hpp"
#include "redseal/learner.hpp"

namespace redseal::learn {

/// f(x) = sign(w·x + b).
struct Linear {
  std::vector<double> weights;
  double bias = 0;

  double score(std::span<const float> x) const;
};

/// f(x) = sign(Σ cᵢ·K(xᵢ, x) + b), over the samples that training kept.
struct Dual {
  Kernel kernel;
  Points support;
  std::vector<double> coefficients;
  double bias = 0;

  double score(std::span<const float> x) const;
};

template <class Separator>
struct Fit {
  Separator separator;
  std::vector<Epoch> epochs;
  std::vector<double> coefficients;  ///< For each sample, the multiple of it that joined the separator.
};

/// Sees the index of the sample that caused an update, and the separator after it.
using UpdateObserver = std::function<void(std::size_t, const Linear&)>;

/// Goes on from `start`; without weights, from zero.
Fit<Linear> train_primal(const Samples& samples, const LearnerOptions& options, Linear start = {},
                         const UpdateObserver& observer = {});

/// Goes on from `start`, with its kernel. `head_start` is the coefficients of an earlier fit, which this one revises.
Fit<Dual> train_dual(const Samples& samples, const LearnerOptions& options, Dual start = {},
                     std::span<const double> head_start = {});

/// A linear separator by either form.
Fit<Linear> train_linear(const Samples& samples, Form form, const LearnerOptions& options, Linear start = {});

/// The weights that a dual separator with a linear kernel stands for.
Linear to_linear(const Dual& dual, std::size_t dimensions);

}  // namespace redseal::learn
