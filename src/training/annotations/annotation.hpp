#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "redseal/error.hpp"
#include "training/example.hpp"

namespace redseal::training {

/// Draws a shape on a page of the given size. Shapes stay undrawn until their page is loaded, to save memory.
using Part = std::function<Region(cv::Size)>;

/// One labelled object.
struct Mark {
  std::string label;
  std::vector<Part> parts;
  std::optional<Shape> shape{};
  bool stroke = false;  ///< A line or a point: it lies on its subject, where other marks surround theirs.
};

/// What a labelling tool says about one page.
struct Annotation {
  std::filesystem::path file;
  std::string image{};                    ///< As the tool wrote it, perhaps on another computer.
  bool named_as_image = true;             ///< The file covers one image, and usually shares its name.
  std::function<io::Bytes()> embedded{};  ///< The image, if the file holds a copy.
  std::optional<int> page{};
  std::optional<cv::Size> size{};
  std::vector<Mark> marks{};
  bool checked = false;
};

/// Runs `action`, and names `file` in whatever it throws.
template <class Action>
auto in_file(const std::filesystem::path& file, const Action& action) {
  try {
    return action();
  } catch (const std::exception& error) {
    throw Error(file.string() + ": " + error.what());
  }
}

}  // namespace redseal::training
