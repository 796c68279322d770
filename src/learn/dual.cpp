#include "learn/dot.hpp"
#include "learn/passes.hpp"
#include "learn/perceptron.hpp"
#include "vectorised.hpp"

namespace redseal::learn {
namespace {

/// Rows of the Gram matrix past this many entries are computed again at each use.
constexpr std::size_t kGramEntries = std::size_t{40} << 20;

REDSEAL_VECTORISED void add_row(std::span<const float> row, double multiple, double* scores) {
  for (std::size_t j = 0; j < row.size(); ++j) scores[j] += multiple * (row[j] + 1.0);
}

/// Keeps every sample's score current, so only samples that cause an update need their Gram row.
class DualState {
 public:
  DualState(const Samples& samples, const Dual& start)
      : samples_(samples),
        kernel_(start.kernel),
        scores_(samples.size()),
        self_products_(samples.size()),
        gram_(samples.size()) {
    points_.reserve(samples.size(), samples.dimensions());
    for (std::size_t i = 0; i < samples.size(); ++i) {
      scores_[i] = start.score(samples.x(i));
      self_products_[i] = kernel_.type == Kernel::Type::rbf ? 1 : kernel_(samples.x(i), samples.x(i));
      points_.add(samples.x(i));
    }
  }

  double score(std::size_t i) const { return scores_[i]; }
  double self_product(std::size_t i) const { return self_products_[i]; }
  void add(std::size_t i, double multiple) { add_row(gram_row(i), multiple, scores_.data()); }

 private:
  const std::vector<float>& gram_row(std::size_t i) {
    if (!gram_[i].empty()) return gram_[i];
    entries_ += samples_.size();
    std::vector<float>& row = entries_ <= kGramEntries ? gram_[i] : spare_row_;
    return row = points_.kernel_row(kernel_, samples_.x(i));
  }

  const Samples& samples_;
  Kernel kernel_;
  Points points_;
  std::vector<double> scores_;
  std::vector<double> self_products_;
  std::vector<std::vector<float>> gram_;
  std::vector<float> spare_row_;
  std::size_t entries_ = 0;
};

}  // namespace

double Dual::score(std::span<const float> x) const {
  const std::vector<float> row = support.kernel_row(kernel, x);
  return bias + dot(coefficients, row);
}

Fit<Dual> train_dual(const Samples& samples, const LearnerOptions& options, Dual start,
                     std::span<const double> head_start) {
  DualState state(samples, start);
  Passes passes = run_passes(state, samples, options, head_start);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (passes.coefficients[i] == 0) continue;
    start.support.add(samples.x(i));
    start.coefficients.push_back(passes.coefficients[i]);
    start.bias += passes.coefficients[i];
  }
  return {std::move(start), std::move(passes.epochs), std::move(passes.coefficients)};
}

Linear to_linear(const Dual& dual, std::size_t dimensions) {
  Linear linear{std::vector<double>(dimensions), dual.bias};
  for (std::size_t i = 0; i < dual.support.size(); ++i) {
    const std::vector<float> x = dual.support.at(i);
    for (std::size_t d = 0; d < dimensions; ++d) linear.weights[d] += dual.coefficients[i] * x[d];
  }
  return linear;
}

Fit<Linear> train_linear(const Samples& samples, Form form, const LearnerOptions& options, Linear start) {
  if (form == Form::primal) return train_primal(samples, options, std::move(start));
  // Starting weights are one more sample, with a coefficient of 1.
  start.weights.resize(samples.dimensions());
  Dual first{{}, {}, {1.0}, start.bias};
  first.support.add(std::vector<float>(start.weights.begin(), start.weights.end()));
  Fit<Dual> fit = train_dual(samples, options, std::move(first));
  return {to_linear(fit.separator, samples.dimensions()), std::move(fit.epochs), std::move(fit.coefficients)};
}

}  // namespace redseal::learn
