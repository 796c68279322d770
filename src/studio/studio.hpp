#pragma once

#include <filesystem>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#include "studio/background.hpp"
#include "studio/catalogue.hpp"
#include "studio/review.hpp"
#include "studio/trainer.hpp"

namespace redseal::studio {

struct Settings {
  std::filesystem::path folder;
  Model model = Model::builtin();
  std::filesystem::path model_file{};  ///< Where to save. Without it, beside the corrections.
  DataOptions data{};
};

/// All that the web page can do with a folder. Safe to use from several threads.
class Studio {
 public:
  /// Lists the folder, and starts to rank its pages in the background. Throws Error.
  explicit Studio(const Settings& settings);

  const std::filesystem::path& folder() const { return catalogue_.folder(); }
  const std::filesystem::path& model_file() const { return model_file_; }
  const Trainer& trainer() const { return trainer_; }

  Listing list(const Selection& selection) const { return catalogue_.list(selection, trainer_.model().number); }
  /// Throws a Refusal if there is no such page.
  Row row(PageId id) const;
  void rescan();
  /// Returns its first page. Throws Error if it is no document.
  PageId drop(std::string name, io::Bytes bytes);

  Snapshot snapshot(PageId id);
  void change(PageId id, const std::function<void(History&)>& change);

  void retrain();
  void revert();
  Figures figures();
  void save() { trainer_.save(model_file_); }

 private:
  std::shared_ptr<Review> review(PageId id);
  void rank();

  ReadOptions read_;
  std::filesystem::path model_file_;
  Catalogue catalogue_;
  Trainer trainer_;
  std::mutex reviews_mutex_;
  std::list<std::pair<PageId, std::shared_ptr<Review>>> reviews_;  ///< The latest first.
  bool corrected_since_preparing_ = false;
  Background ranking_;
};

}  // namespace redseal::studio
