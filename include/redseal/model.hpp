#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace redseal {

struct Perceptrons;

/// The trained perceptrons. Immutable, cheap to copy and safe to share between threads.
class Model {
 public:
  /// The model compiled into the library.
  static Model builtin();
  /// Both throw Error for a damaged model, or one from a newer version.
  static Model load(const std::filesystem::path& file);
  static Model from_json(std::string_view text);

  explicit Model(Perceptrons perceptrons);

  /// The text of the model file.
  std::string to_json() const;
  const Perceptrons& perceptrons() const { return *perceptrons_; }

 private:
  std::shared_ptr<const Perceptrons> perceptrons_;
};

}  // namespace redseal
