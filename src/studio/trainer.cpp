#include "studio/trainer.hpp"

#include "redseal/train.hpp"
#include "studio/http.hpp"
#include "training/dataset.hpp"
#include "training/evaluation.hpp"
#include "training/fit.hpp"

namespace redseal::studio {
namespace {

/// Thirty A4 pages at 300 dpi, with their masks.
constexpr std::size_t kCachedBytes = std::size_t{1} << 30;

}  // namespace

Trainer::Trainer(std::filesystem::path folder, DataOptions data, const Model& start)
    : folder_(std::move(folder)), data_(std::move(data)), start_{start}, cache_(kCachedBytes), state_{start_} {}

NumberedModel Trainer::model() const {
  const std::lock_guard lock(mutex_);
  return state_.model;
}

bool Trainer::is_saved() const {
  const std::lock_guard lock(mutex_);
  return state_.saved;
}

std::vector<training::Example> Trainer::read_examples() {
  return cache_.adopt(training::read_dataset({&folder_, 1}, data_).examples);
}

void Trainer::prepare() {
  background_.replace({[this](const Background::Proceed& proceed) {
    try {
      for (const training::Example& example : read_examples()) {
        if (!proceed() || cache_.is_full()) return;
        example.load();
      }
    } catch (const std::exception&) {
      return;  // retrain() will meet the same error, and has somebody to tell.
    }
  }});
}

void Trainer::retrain() {
  background_.replace({});
  const std::vector<training::Example> examples = read_examples();
  if (examples.empty()) throw Refusal(Status::nothing_to_learn, "no page is corrected or annotated");
  FitOptions options;
  options.from = start_.model;
  const training::Fitted fitted = training::fit(examples, options);
  const std::lock_guard lock(mutex_);
  state_ = {{fitted.model, ++trainings_}, training::ignoring(examples, fitted.unboxed)};
}

void Trainer::revert() {
  const std::lock_guard lock(mutex_);
  state_ = {start_};
}

Trainer::State Trainer::retrained() const {
  const std::lock_guard lock(mutex_);
  if (state_.learnt.empty()) throw Refusal(Status::bad_request, "the model has not been retrained");
  return state_;
}

Figures Trainer::figures() const {
  const State state = retrained();
  const std::vector<Evaluation> scores = training::evaluate(state.learnt, std::vector{start_.model, state.model.model});
  return {state.learnt.size(), scores[0].total, scores[1].total};
}

void Trainer::save(const std::filesystem::path& file) {
  const NumberedModel model = retrained().model;
  std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
  save_model(model.model, file);
  const std::lock_guard lock(mutex_);
  if (state_.model.number == model.number) state_.saved = true;
}

}  // namespace redseal::studio
