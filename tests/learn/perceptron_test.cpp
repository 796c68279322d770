#include "learn/perceptron.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <opencv2/core.hpp>

#include "redseal/tally.hpp"

namespace redseal::learn {
namespace {

struct Point {
  float x;
  float y;
  bool positive;
};

Samples plane(std::initializer_list<Point> points) {
  Samples samples(2);
  for (const Point& point : points) samples.add(std::array{point.x, point.y}, point.positive);
  return samples;
}

Samples textbook() { return plane({{3, 3, true}, {2, 2, true}, {1, 2, false}, {2, 4, false}}); }
Samples exclusive_or() { return plane({{0, 0, false}, {1, 1, false}, {0, 1, true}, {1, 0, true}}); }

/// Two overlapping clouds on a line, which are best parted at zero when they count alike.
Samples clouds(int positives, int negatives, std::uint64_t seed) {
  cv::RNG random(seed);
  Samples samples(1);
  for (int i = 0; i < positives + negatives; ++i) {
    samples.add(std::array{static_cast<float>(random.gaussian(1) + (i < positives ? 1 : -1))}, i < positives);
  }
  return samples;
}

template <class Separator>
int errors(const Separator& separator, const Samples& samples) {
  int count = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) count += samples.y(i) * separator.score(samples.x(i)) <= 0;
  return count;
}

double boundary(const Linear& line) { return -line.bias / line.weights[0]; }

LearnerOptions cyclic(Variant variant, int epochs) {
  return {.variant = variant, .epochs = epochs, .shuffle = false, .balance = false};
}

int any_int(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

/// Small whole numbers keep every sum exact, so that two ways of adding agree even on ties.
std::vector<float> any_vector(std::size_t dimensions) {
  std::vector<float> vector(dimensions);
  for (float& value : vector) value = any_int(-5, 5);
  return vector;
}

Samples any_samples() {
  Samples samples(any_int(1, 19));
  for (int left = any_int(1, 25); left > 0; --left) {
    const std::vector<float> x = any_vector(samples.dimensions());
    samples.add(x, any_int(0, 1) == 1);
  }
  return samples;
}

bool alike(const Linear& a, const Linear& b) {
  const auto near = [](double p, double q) { return std::abs(p - q) < 1e-9; };
  return near(a.bias, b.bias) &&
         std::equal(a.weights.begin(), a.weights.end(), b.weights.begin(), b.weights.end(), near);
}

TEST(Perceptron, MakesTheTenUpdatesOfTheTextbook) {
  std::vector<Linear> updates;
  const auto fit =
      train_primal(textbook(), {.variant = Variant::plain, .rate = 0.5, .shuffle = false},
                   {{0.20510554, 0.93211272}, 0}, [&](std::size_t, const Linear& now) { updates.push_back(now); });
  ASSERT_EQ(updates.size(), 10U);
  EXPECT_TRUE(alike(updates.front(), {{-0.29489446, -0.06788728}, -0.5}));
  EXPECT_TRUE(alike(updates.back(), {{2.20510554, -1.06788728}, -1}));
  EXPECT_TRUE(alike(fit.separator, updates.back()));
  EXPECT_EQ(fit.epochs.back().errors, 0U);
}

TEST(Perceptron, ReportsLossAndErrorsOfEachEpoch) {
  // (2, 0) scores 0, an error without loss, and gives w = (2, 0), b = 1. Then (1, 0) scores 3.
  const auto fit = train_primal(plane({{2, 0, true}, {1, 0, false}}), cyclic(Variant::plain, 1));
  ASSERT_EQ(fit.epochs.size(), 1U);
  EXPECT_EQ(fit.epochs[0].errors, 2U);
  EXPECT_EQ(fit.epochs[0].loss, 3);
}

RC_GTEST_PROP(Perceptron, PrimalAndDualFormsGiveTheSameSeparator,
              (std::uint64_t seed, bool shuffle, bool average, bool from_zero)) {
  const Samples samples = any_samples();
  const LearnerOptions options{.variant = average ? Variant::averaged : Variant::plain,
                               .rate = 0.25 * any_int(1, 4),
                               .epochs = any_int(1, 12),
                               .seed = seed,
                               .shuffle = shuffle,
                               .balance = false};
  const std::vector<float> weights = any_vector(samples.dimensions());
  const Linear start = from_zero ? Linear{} : Linear{{weights.begin(), weights.end()}, 2};
  const auto primal = train_linear(samples, Form::primal, options, start);
  const auto dual = train_linear(samples, Form::dual, options, start);
  RC_ASSERT(alike(primal.separator, dual.separator));
  RC_ASSERT(primal.epochs.size() == dual.epochs.size());
  RC_ASSERT(primal.epochs.back().loss == dual.epochs.back().loss);
}

RC_GTEST_PROP(Perceptron, SeparatesWithinNovikoffsBoundOnUpdates, (std::uint64_t seed)) {
  const std::vector<float> normal = any_vector(3);
  const Linear truth{{normal.begin(), normal.end()}, any_int(-3, 3) + 0.5};
  Samples samples(3);
  double reach = 0;
  double gap = HUGE_VAL;
  for (int left = any_int(1, 30); left > 0; --left) {
    const std::vector<float> x = any_vector(3);
    samples.add(x, truth.score(x) > 0);
    reach = std::max(reach, Kernel{}(x, x) + 1);
    gap = std::min(gap, std::abs(truth.score(x)));
  }
  const double bound = reach * (Kernel{}(normal, normal) + truth.bias * truth.bias) / (gap * gap);
  int updates = 0;
  const auto fit = train_primal(samples, {.epochs = static_cast<int>(bound) + 2, .seed = seed, .balance = false}, {},
                                [&](std::size_t, const Linear&) { ++updates; });
  RC_ASSERT(errors(fit.separator, samples) == 0);
  RC_ASSERT(updates <= bound + 1e-9);
}

RC_GTEST_PROP(Perceptron, AveragedWeightsAreTheMeanOverAllSteps, ()) {
  Samples samples = any_samples();
  const std::vector<float> first(samples.x(0).begin(), samples.x(0).end());
  samples.add(first, samples.y(0) < 0);  // No separator ends the training early.
  const int epochs = any_int(1, 6);
  const std::size_t steps = epochs * samples.size();
  Linear now{std::vector<double>(samples.dimensions())};
  Linear mean = now;
  for (std::size_t step = 0; step < steps; ++step) {
    const auto x = samples.x(step % samples.size());
    const int y = samples.y(step % samples.size());
    const int change = y * now.score(x) <= 0 ? y : 0;
    for (std::size_t d = 0; d < x.size(); ++d) mean.weights[d] += (now.weights[d] += change * x[d]) / steps;
    mean.bias += (now.bias += change) / steps;
  }
  RC_ASSERT(alike(train_primal(samples, cyclic(Variant::plain, epochs)).separator, now));
  RC_ASSERT(alike(train_primal(samples, cyclic(Variant::averaged, epochs)).separator, mean));
}

RC_GTEST_PROP(Perceptron, KernelsMatchTheirFormulas, ()) {
  const std::vector<float> a = any_vector(any_int(0, 40));
  const std::vector<float> b = any_vector(a.size());
  const auto dot = [](const auto& p, const auto& q) { return std::inner_product(p.begin(), p.end(), q.begin(), 0.0); };
  const Kernel rbf{Kernel::Type::rbf, 0.002};
  RC_ASSERT(Kernel{}(a, b) == dot(a, b));
  RC_ASSERT(std::abs(rbf(a, b) - std::exp(-rbf.gamma * (dot(a, a) - 2 * dot(a, b) + dot(b, b)))) < 1e-6);
}

RC_GTEST_PROP(Points, GiveTheSameKernelsAsBytesAndAsFloats, (std::uint64_t seed, bool rbf, bool whole_query)) {
  cv::RNG random(seed);
  const int dimensions = random.uniform(1, 100);
  const int spread = random.uniform(0, 2) * 62;  // Without one, all are at the limit, where sums could overflow.
  const auto draw = [&] {
    std::vector<float> point(dimensions);
    for (float& value : point) value = static_cast<float>(31 - random.uniform(0, spread + 1));
    return point;
  };
  Points bytes;
  for (int count = random.uniform(1, 150); count > 0; --count) bytes.add(draw());
  Points floats = bytes;
  floats.add(std::vector<float>(dimensions, 0.5F));
  std::vector<float> x = draw();
  x[0] += whole_query ? 0 : 0.25F;

  const Kernel kernel{rbf ? Kernel::Type::rbf : Kernel::Type::linear, 1e-4};
  std::vector<float> plain = floats.kernel_row(kernel, x);
  plain.pop_back();
  RC_ASSERT(bytes.kernel_row(kernel, x) == plain);
  RC_ASSERT(bytes.at(bytes.size() - 1) == floats.at(bytes.size() - 1));
}

TEST(Perceptron, OnlyAKernelSeparatesExclusiveOr) {
  const Samples samples = exclusive_or();
  EXPECT_GT(errors(train_dual(samples, {}).separator, samples), 0);
  EXPECT_EQ(errors(train_dual(samples, {}, {{Kernel::Type::rbf, 2}, {}, {}, 0}).separator, samples), 0);
}

TEST(Perceptron, DualFormGoesOnFromItsSupport) {
  const Dual first = train_dual(exclusive_or(), {}, {{Kernel::Type::rbf, 2}, {}, {}, 0}).separator;
  Samples more = exclusive_or();
  EXPECT_EQ(train_dual(more, {}, first).separator.coefficients, first.coefficients);
  more.append(plane({{3, 3, true}, {-3, 3, false}}));
  ASSERT_GT(errors(first, more), 0);
  EXPECT_EQ(errors(train_dual(more, {}, first).separator, more), 0);
}

TEST(Perceptron, AveragingSteadiesOverlappingClasses) {
  const Samples samples = clouds(300, 300, 1);
  double worst_plain = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    EXPECT_NEAR(boundary(train_primal(samples, {.seed = seed}).separator), 0, 0.15);
    const Linear last = train_primal(samples, {.variant = Variant::plain, .seed = seed}).separator;
    worst_plain = std::max(worst_plain, std::abs(boundary(last)));
  }
  EXPECT_GT(worst_plain, 0.5);
}

TEST(Perceptron, MarginVariantNearsTheWidestMargin) {
  // The widest margin has the line y = 0, with (0, ±1) at a score of ±1.
  const Samples samples =
      plane({{4, 2, true}, {0, 1, true}, {0, -1, false}, {-5, -3, false}, {-3, 2, true}, {3, -2, false}});
  for (const Form form : {Form::primal, Form::dual}) {
    const Linear line = train_linear(samples, form, cyclic(Variant::margin, 200)).separator;
    EXPECT_NEAR(line.weights[0], 0, 0.02);
    EXPECT_NEAR(line.weights[1], 1, 0.02);
    EXPECT_NEAR(line.bias, 0, 0.02);
  }
}

TEST(Perceptron, MarginCapLimitsWhatAWrongLabelCounts) {
  Samples samples = textbook();
  samples.append(plane({{3, 3, false}}));
  LearnerOptions options = cyclic(Variant::margin, 100);
  options.margin_cap = 0.25;
  const std::vector<double> coefficients = train_dual(samples, options).separator.coefficients;
  EXPECT_DOUBLE_EQ(*std::min_element(coefficients.begin(), coefficients.end()), -0.25);
}

TEST(Perceptron, BalanceProtectsTheRareClass) {
  const Samples samples = clouds(100, 2000, 2);
  EXPECT_GT(boundary(train_primal(samples, {.balance = false}).separator), 1);
  EXPECT_NEAR(boundary(train_primal(samples, {}).separator), 0, 0.4);
}

TEST(Perceptron, ASamplesWeightScalesItsUpdate) {
  Samples samples(1);
  samples.add(std::array{2.F}, true, 3);
  EXPECT_TRUE(alike(train_primal(samples, cyclic(Variant::plain, 5)).separator, {{6}, 3}));
}

TEST(Perceptron, TheSeedDecidesTheOrder) {
  const Samples samples = clouds(50, 50, 3);
  const auto weights = [&](std::uint64_t seed) { return train_primal(samples, {.seed = seed}).separator.weights; };
  EXPECT_EQ(weights(7), weights(7));
  EXPECT_NE(weights(7), weights(8));
}

TEST(Perceptron, StopsEarlyWhenErrorsNoLongerFall) {
  const Samples contradiction = plane({{1, 1, true}, {1, 1, false}});
  LearnerOptions options = cyclic(Variant::plain, 50);
  EXPECT_EQ(train_primal(contradiction, options).epochs.size(), 50U);
  options.patience = 3;
  EXPECT_EQ(train_primal(contradiction, options).epochs.size(), 4U);
}

TEST(Perceptron, WithoutSamplesKeepsItsStart) {
  const Linear start{{1, -2}, 3};
  for (const Form form : {Form::primal, Form::dual})
    EXPECT_TRUE(alike(train_linear(Samples(2), form, {}, start).separator, start));
}

TEST(Samples, RefuseAVectorOfAnotherLength) {
  EXPECT_THROW(Samples(2).add(std::array{1.F}, true), std::invalid_argument);
}

TEST(Tally, GivesPrecisionRecallAndF1) {
  Tally tally;
  EXPECT_FALSE(tally.precision() || tally.recall() || tally.f1());
  tally += {.found = 2, .missed = 6};
  tally += {.found = 4, .false_finds = 2};
  EXPECT_EQ(tally.precision(), 0.75);
  EXPECT_EQ(tally.recall(), 0.5);
  EXPECT_EQ(tally.f1(), 0.6);
}

}  // namespace
}  // namespace redseal::learn
