#include <numeric>

#include "learn/dot.hpp"
#include "learn/passes.hpp"
#include "learn/perceptron.hpp"

namespace redseal::learn {
namespace {

void add_multiple(Linear& separator, std::span<const float> x, double multiple) {
  for (std::size_t d = 0; d < x.size(); ++d) separator.weights[d] += multiple * x[d];
  separator.bias += multiple;
}

struct PrimalState {
  const Samples& samples;
  const UpdateObserver& observer;
  Linear separator;

  double score(std::size_t i) const { return separator.score(samples.x(i)); }
  double self_product(std::size_t i) const {
    return std::inner_product(samples.x(i).begin(), samples.x(i).end(), samples.x(i).begin(), 0.0F);
  }
  void add(std::size_t i, double multiple) {
    add_multiple(separator, samples.x(i), multiple);
    if (observer) observer(i, separator);
  }
};

}  // namespace

double Linear::score(std::span<const float> x) const { return bias + dot(weights, x); }

Fit<Linear> train_primal(const Samples& samples, const LearnerOptions& options, Linear start,
                         const UpdateObserver& observer) {
  start.weights.resize(samples.dimensions());
  PrimalState state{samples, observer, start};
  Passes passes = run_passes(state, samples, options);
  for (std::size_t i = 0; i < samples.size(); ++i) add_multiple(start, samples.x(i), passes.coefficients[i]);
  return {std::move(start), std::move(passes.epochs), std::move(passes.coefficients)};
}

}  // namespace redseal::learn
