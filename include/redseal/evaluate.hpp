#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "redseal/model.hpp"
#include "redseal/options.hpp"
#include "redseal/tally.hpp"

namespace redseal {

/// How to read folders of annotated pages.
struct DataOptions {
  std::vector<std::string> labels;  ///< The classes that are seals. Needed only where their names leave it unclear.
  ReadOptions read;
};

struct Score {
  Tally seals;   ///< A box counts as found at an intersection over union of 0.7.
  Tally pixels;  ///< Only where a mask or a scribble says what is ink.
};

struct PageScore {
  std::string name;
  Score score;
};

struct Evaluation {
  Score total;
  std::vector<PageScore> pages;
  std::vector<std::string> notes;  ///< What the user should know, such as how many images have no annotation.
};

/// Extracts the seals of the annotated pages in `folders` and compares them with the annotations. Throws Error.
Evaluation evaluate(const std::vector<std::filesystem::path>& folders, const Model& model, const DataOptions& data = {},
                    const ExtractOptions& options = {});

}  // namespace redseal
