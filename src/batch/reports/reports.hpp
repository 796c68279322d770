#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "batch/output_folder.hpp"

namespace redseal::batch {

/// The JSON Lines, the two CSVs and the gallery. They grow in the staging folder, so memory does not.
class Reports {
 public:
  explicit Reports(OutputFolder& folder);

  void add(const Result& result);
  /// Puts them in the place of the earlier ones. Returns their paths, the gallery's first.
  std::vector<std::filesystem::path> commit();

 private:
  class File {
   public:
    File(const OutputFolder& folder, const std::filesystem::path& name, std::string_view start);
    void append(std::string_view text);
    std::filesystem::path commit(OutputFolder& folder);

   private:
    std::filesystem::path staged_;
    std::ofstream stream_;
  };

  OutputFolder& folder_;
  std::filesystem::path real_folder_;
  File gallery_;
  File documents_;
  File seals_;
  File records_;
};

}  // namespace redseal::batch
