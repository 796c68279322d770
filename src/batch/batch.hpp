#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "batch/output_folder.hpp"
#include "batch/result.hpp"
#include "batch/settings.hpp"

namespace redseal::batch {

struct Batch {
  std::vector<std::string> operands;  ///< Files and folders.
  std::filesystem::path output;
  Settings settings;
  int jobs = 1;
  double timeout = 60;  ///< Seconds for one page.
  std::optional<Shard> shard;
};

/// Hears how a batch goes. An exception from any of these ends it, and leaves it ready to resume.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Another run has the output folder.
  virtual void waiting() = 0;
  virtual void started(std::size_t documents, std::size_t skipped_files) = 0;
  /// In the order of the inputs, once the document's outputs are in place.
  virtual void finished(const Result& result, bool reused) = 0;
  /// Several times a second, with the share that is done of the next document.
  virtual void working(double share) = 0;
};

struct Outcome {
  std::size_t removed_outputs = 0;  ///< Of earlier runs, which this one did not write again.
  std::vector<std::filesystem::path> reports;
  std::size_t other_documents = 0;  ///< In the reports from earlier runs, and no inputs of this one.
};

/// Extracts the seals of every input that the output folder has no current result for, and writes the reports; a shard
/// writes none. Forks, so the calling process must have no other threads.
Outcome run(const Batch& batch, Observer& observer);

}  // namespace redseal::batch
