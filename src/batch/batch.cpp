#include "batch/batch.hpp"

#include <algorithm>
#include <deque>
#include <opencv2/core/utility.hpp>
#include <thread>

#include "batch/job.hpp"
#include "batch/memory.hpp"
#include "batch/names.hpp"
#include "batch/reader.hpp"
#include "batch/reports/reports.hpp"
#include "batch/result_json.hpp"
#include "batch/resume.hpp"
#include "batch/workers.hpp"

namespace redseal::batch {
namespace {

/// How far the workers may get ahead of a slow document. Results wait in memory until it is their turn.
constexpr std::size_t kLongestQueue = 1000;

struct Task {
  std::size_t input;
  Step step;
  int threads = 1;
};

Request request_for(const Task& task) {
  Request request{static_cast<int>(task.input), task.threads, task.step.kind};
  for (const int page : task.step.pages) request.push_back(page);
  return request;
}

Task task_in(const Request& request) {
  const Step step{static_cast<Step::Kind>(request[2]), {request.begin() + 3, request.end()}};
  return {static_cast<std::size_t>(request[0]), step, request[1]};
}

/// Hands steps to the workers and commits documents in the order of the inputs, so that nothing depends on timing.
class Run {
 public:
  Run(const Batch& batch, std::vector<Input> inputs, const Names& names, OutputFolder& folder, Observer& observer)
      : batch_(batch),
        settings_hash_(hash_of(batch.settings)),
        inputs_(std::move(inputs)),
        names_(names),
        folder_(folder),
        observer_(observer),
        workers_(batch.jobs, std::bind_front(&Run::serve, this)) {}

  void keep_workers_busy() {
    while (workers_.idle() > 0) {
      const std::size_t next = first_ + queue_.size();
      if (!ready_.empty()) {
        start_next_task();
      } else if (next < inputs_.size() && queue_.size() < kLongestQueue) {
        queue_.push_back(admit(inputs_[next]));
        if (!queue_.back().job.is_finished()) ready_.push_back({next, {Step::open}});
      } else {
        return;
      }
    }
  }

  void finish(Reports* reports) {
    while (first_ < inputs_.size()) {
      keep_workers_busy();
      if (queue_.front().job.is_finished()) {
        commit_first(reports);
      } else {
        for (const Workers::Reply& reply : workers_.wait()) absorb(reply);
      }
      observer_.working(queue_.empty() || queue_.front().job.is_finished() ? 0 : queue_.front().job.share_done());
    }
    workers_.dismiss();
  }

  const std::vector<Input>& inputs() const { return inputs_; }
  std::size_t removed_outputs() const { return removed_outputs_; }

 private:
  struct Queued {
    Job job;
    std::optional<Result> earlier;
    bool reused = false;
  };

  std::string staged(std::size_t input) const { return folder_.staging() / std::to_string(input); }

  /// Runs in a worker, which keeps the last document open for its next page.
  std::string serve(const Request& request) {
    const auto [input, step, threads] = task_in(request);
    if (!reader_) {
      keep_page_buffers();
      // An idle core parses the built-in model while this one decodes the first page.
      if (threads > 1) std::thread(&Settings::chosen_model, &batch_.settings).detach();
    }
    // Unlike 1, 0 does not even set up a pool.
    if (std::exchange(reader_threads_, threads) != threads) cv::setNumThreads(threads == 1 ? 0 : threads);
    if (!reader_ || reader_input_ != input) reader_.emplace(inputs_[input].path(), staged(input), batch_.settings);
    reader_input_ = input;
    if (step.kind == Step::open) return encode(reader_->open());
    return encode(step.kind == Step::clean ? reader_->clean(step.pages) : reader_->read_page(step.pages[0]));
  }

  void start_next_task() {
    Task& task = ready_.front();
    // No other task will come for the idle cores.
    if (ready_.size() == 1 && first_ + queue_.size() == inputs_.size()) {
      task.threads = std::min(workers_.idle(), cv::getNumberOfCPUs());
    }
    const double pages = queue_[task.input - first_].job.pages_of_work(task.step);
    workers_.start(request_for(task), Workers::Seconds(batch_.timeout * pages));
    ready_.pop_front();
  }

  Queued admit(const Input& input) {
    Result result;
    result.stem = names_.stem(input);
    std::optional<Result> earlier = earlier_result(input, result.stem, folder_.journal());
    if (earlier && reuse(*earlier, input, settings_hash_, folder_)) return {Job(std::move(*earlier)), {}, true};

    // Outputs stay where they were, also when this run's inputs have another folder in common.
    if (earlier && !earlier->files.empty()) result.stem = earlier->stem;
    result.input = input.path();
    result.source = input.source();
    result.settings = settings_hash_;
    if (input.error) result.pages = {failure(0, "cannot be read: " + input.error.message())};
    return {Job(std::move(result)), std::move(earlier)};
  }

  void absorb(const Workers::Reply& reply) {
    const auto [input, step, threads] = task_in(reply.request);
    std::optional<Result> part = decode(reply.answer);
    if (!part) part.emplace().pages = {failure(0, reply.failure)};
    for (Step& next : queue_[input - first_].job.absorb(step, std::move(*part), batch_.settings)) {
      ready_.push_back({input, std::move(next)});
    }
  }

  void commit_first(Reports* reports) {
    Queued& first = queue_.front();
    Result& result = first.job.result();
    if (!first.reused) removed_outputs_ += folder_.commit(result, staged(first_), std::move(first.earlier));
    if (reports != nullptr) reports->add(result);
    observer_.finished(result, first.reused);
    queue_.pop_front();
    ++first_;
  }

  const Batch& batch_;
  const Hash settings_hash_;
  const std::vector<Input> inputs_;
  const Names& names_;
  OutputFolder& folder_;
  Observer& observer_;

  std::deque<Queued> queue_;
  std::size_t first_ = 0;  ///< The input at the front of the queue.
  std::deque<Task> ready_;
  std::size_t removed_outputs_ = 0;

  std::optional<Reader> reader_;
  std::size_t reader_input_ = 0;
  int reader_threads_ = 0;
  Workers workers_;
};

/// The reports also cover what earlier runs did with other inputs, except files that are gone and gave nothing but an
/// error.
std::size_t add_earlier_results(const std::vector<Input>& inputs, Journal& journal, Reports& reports) {
  std::size_t count = 0;
  const auto add = [&](const Result& result) {
    std::error_code unknown;
    if (result.is_report() ||
        (result.files.empty() && has_failed(result) && !std::filesystem::exists(result.source, unknown) && !unknown))
      return;
    reports.add(result);
    ++count;
  };
  journal.for_each(add, sources_of(inputs));
  return count;
}

}  // namespace

Outcome run(const Batch& batch, Observer& observer) {
  OutputFolder folder(batch.output, batch.shard, [&] { observer.waiting(); });
  Listing listing = list_inputs(batch.operands, batch.output);
  drop_own_outputs(listing.inputs, folder);
  const Names names(listing.inputs);
  if (const std::optional<Shard> shard = batch.shard) {
    const auto number_of = [&](const Input& input) { return hash_of(names.stem(input)) % shard->count + 1; };
    std::erase_if(listing.inputs, [&](const Input& input) { return number_of(input) != Hash(shard->number); });
  }
  observer.started(listing.inputs.size(), listing.skipped);

  Run run(batch, std::move(listing.inputs), names, folder, observer);
  if (batch.shard) {
    run.finish(nullptr);
    return {};
  }
  run.keep_workers_busy();  // They need not wait while the reports are created.
  Reports reports(folder);
  run.finish(&reports);
  Outcome outcome;
  outcome.removed_outputs = run.removed_outputs();
  outcome.other_documents = add_earlier_results(run.inputs(), folder.journal(), reports);
  outcome.reports = reports.commit();
  std::move(folder.journal()).compact();
  return outcome;
}

}  // namespace redseal::batch
