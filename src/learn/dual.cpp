#include <array>
#include <cmath>

#include "learn/passes.hpp"
#include "learn/perceptron.hpp"

namespace redseal::learn {
namespace {

/// Rows of the Gram matrix past this many entries are computed again at each use.
constexpr std::size_t kGramEntries = std::size_t{40} << 20;

/// Eight running sums in a fixed order: fast, and the same on every CPU.
template <class Term>
float sum_terms(std::span<const float> a, std::span<const float> b, Term term) {
  std::array<float, 8> lanes{};
  const std::size_t whole = a.size() - a.size() % lanes.size();
  for (std::size_t d = 0; d < whole; d += lanes.size()) {
#pragma omp simd
    for (std::size_t lane = 0; lane < 8; ++lane) lanes[lane] += term(a[d + lane], b[d + lane]);
  }
  for (std::size_t d = whole; d < a.size(); ++d) lanes[d - whole] += term(a[d], b[d]);
  return ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) + ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]));
}

/// Keeps every sample's score current, so only samples that cause an update need their Gram row.
class DualState {
 public:
  DualState(const Samples& samples, const Dual& start)
      : samples_(samples), kernel_(start.kernel), scores_(samples.size()), gram_(samples.size()) {
    for (std::size_t i = 0; i < samples.size(); ++i) scores_[i] = start.score(samples.x(i));
  }

  double score(std::size_t i) const { return scores_[i]; }
  double self_product(std::size_t i) const { return kernel_(samples_.x(i), samples_.x(i)); }
  void add(std::size_t i, double multiple) {
    const std::vector<float>& row = gram_row(i);
    for (std::size_t j = 0; j < row.size(); ++j) scores_[j] += multiple * (row[j] + 1.0);
  }

 private:
  const std::vector<float>& gram_row(std::size_t i) {
    if (!gram_[i].empty()) return gram_[i];
    entries_ += samples_.size();
    std::vector<float>& row = entries_ <= kGramEntries ? gram_[i] : spare_row_;
    row.resize(samples_.size());
    for (std::size_t j = 0; j < row.size(); ++j) row[j] = static_cast<float>(kernel_(samples_.x(i), samples_.x(j)));
    return row;
  }

  const Samples& samples_;
  Kernel kernel_;
  std::vector<double> scores_;
  std::vector<std::vector<float>> gram_;
  std::vector<float> spare_row_;
  std::size_t entries_ = 0;
};

}  // namespace

double Kernel::operator()(std::span<const float> a, std::span<const float> b) const {
  if (type == Type::linear) return sum_terms(a, b, [](float p, float q) { return p * q; });
  return std::exp(static_cast<float>(-gamma) * sum_terms(a, b, [](float p, float q) { return (p - q) * (p - q); }));
}

double Dual::score(std::span<const float> x) const {
  double sum = bias;
  for (std::size_t i = 0; i < coefficients.size(); ++i) {
    sum += coefficients[i] * kernel({support.data() + i * x.size(), x.size()}, x);
  }
  return sum;
}

Fit<Dual> train_dual(const Samples& samples, const LearnerOptions& options, Dual start) {
  DualState state(samples, start);
  Passes passes = run_passes(state, samples, options);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (passes.coefficients[i] == 0) continue;
    start.support.insert(start.support.end(), samples.x(i).begin(), samples.x(i).end());
    start.coefficients.push_back(passes.coefficients[i]);
    start.bias += passes.coefficients[i];
  }
  return {std::move(start), std::move(passes.epochs)};
}

Linear to_linear(const Dual& dual, std::size_t dimensions) {
  Linear linear{std::vector<double>(dimensions), dual.bias};
  for (std::size_t i = 0; i < dual.support.size(); ++i) {
    linear.weights[i % dimensions] += dual.coefficients[i / dimensions] * dual.support[i];
  }
  return linear;
}

Fit<Linear> train_linear(const Samples& samples, Form form, const LearnerOptions& options, Linear start) {
  if (form == Form::primal) return train_primal(samples, options, std::move(start));
  // Starting weights are one more sample, with a coefficient of 1.
  start.weights.resize(samples.dimensions());
  Fit<Dual> fit = train_dual(samples, options, {{}, {start.weights.begin(), start.weights.end()}, {1.0}, start.bias});
  return {to_linear(fit.separator, samples.dimensions()), std::move(fit.epochs)};
}

}  // namespace redseal::learn
