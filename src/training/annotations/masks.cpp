#include "training/annotations/masks.hpp"

#include <opencv2/imgproc.hpp>

#include "redseal/error.hpp"
#include "training/annotations/mask_values.hpp"
#include "training/annotations/words.hpp"
#include "training/example.hpp"

namespace redseal::training {
namespace {

constexpr int kVoid = 255;               // Pascal VOC's number for "do not know".
constexpr int kNearlyPure = 32;          // JPEG and careless colour picking stay this close to black or white.
constexpr double kClearMinority = 0.15;  // Ink can cover more of a close crop than its paper does.

using Values = std::vector<MaskValue>;
using Meanings = std::vector<std::uint8_t>;  ///< A PixelLabel for each value.

bool is_near(const MaskValue& value, int level) {
  return !value.transparent && cv::norm(value.colour, cv::Vec3b::all(level), cv::NORM_INF) < kNearlyPure;
}
bool is_white(const MaskValue& value) { return is_near(value, 255); }
bool is_black(const MaskValue& value) { return is_near(value, 0); }

/// What --label and legends may call a value.
std::vector<std::string> names_of(const MaskValue& value) {
  if (value.transparent) return {};
  std::vector<std::string> names{colour_name(value.colour[2], value.colour[1], value.colour[0])};
  if (value.number) names.push_back(std::to_string(*value.number));
  return names;
}

bool is_chosen(const MaskValue& value, const Classes& classes) {
  return std::ranges::any_of(names_of(value), [&](const std::string& name) { return classes.is_chosen(name); });
}

[[noreturn]] void refuse(std::span<const MaskValue> values) {
  std::set<std::string> names;
  for (const MaskValue& value : values) {
    if (!value.transparent) names.insert(names_of(value).back());
  }
  throw Error("say with --label which values are ink; found " + list_classes(names));
}

/// Empty unless the legend names every value but the ground.
std::optional<Meanings> by_legend(const Values& values, const Legend& legend, const Classes& classes) {
  Meanings meanings;
  std::size_t unnamed = 0;
  for (const MaskValue& value : values) {
    const std::vector<std::string> names = names_of(value);
    const auto name = std::ranges::find_if(names, [&](const std::string& key) { return legend.contains(key); });
    const Role role = name != names.end()     ? classes.role(legend.at(*name))
                      : value.number == kVoid ? Role::ignored
                                              : Role::other;
    unnamed += name == names.end() && role == Role::other ? 1 : 0;
    meanings.push_back(role == Role::seal ? kInk : role == Role::ignored ? kUnknown : kNotInk);
  }
  return legend.empty() || unnamed > 1 ? std::nullopt : std::optional(meanings);
}

/// Of two values, the ink is the rarer one; where both are common, the one over the darker part of the page.
Meanings by_polarity(const MaskValues& mask, const Page& page) {
  if (mask.values[1].count < kClearMinority * mask.places.total()) return {kNotInk, kInk};
  cv::Mat grey;
  cv::cvtColor(page.read(page.bounds(), 1), grey, cv::COLOR_BGR2GRAY);
  cv::resize(grey, grey, mask.places.size(), 0, 0, cv::INTER_NEAREST);
  const bool rarer_is_darker = cv::mean(grey, mask.places == 1)[0] <= cv::mean(grey, mask.places == 0)[0];
  return rarer_is_darker ? Meanings{kNotInk, kInk} : Meanings{kInk, kNotInk};
}

/// Values that only numbers or colours name, on the commonest as ground.
Meanings by_value(const MaskValues& mask, const Page& page, const Classes& classes) {
  const Values& values = mask.values;
  const bool numbered = std::ranges::any_of(values, [](const MaskValue& value) { return value.number == 0; });
  Meanings meanings(values.size(), kNotInk);
  std::vector<std::size_t> painted;
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (is_chosen(values[i], classes)) {
      meanings[i] = kInk;
    } else if (numbered && values[i].number == kVoid && (values.size() > 2 || !is_white(values[i]))) {
      meanings[i] = kUnknown;
    } else {
      painted.push_back(i);
    }
  }
  if (painted.empty() || classes.chooses_values() || std::ranges::count(meanings, kInk) > 0) return meanings;
  if (painted.size() > 1) refuse(std::span(values).subspan(1));
  if (values.size() == 2) return by_polarity(mask, page);
  meanings[painted.front()] = kInk;
  return meanings;
}

Meanings by_brush(const Values& values, const Classes& classes) {
  const auto clear = std::ranges::find_if(values, &MaskValue::transparent);
  const MaskValue& ground = clear == values.end() ? values.front() : *clear;
  Values brushes;
  for (const MaskValue& value : values) {
    if (&value != &ground) brushes.push_back(value);
  }
  const bool chosen = classes.chooses_values();
  const bool has_white = std::ranges::any_of(brushes, is_white);
  // Black is the brush for "not ink", unless it is all that there is to see on a white or a black ground.
  const bool black_erases = !is_black(ground) && (ground.transparent || brushes.size() > 1);
  const auto is_ink = [&](const MaskValue& brush) {
    if (has_white && !chosen) return is_white(brush);
    return chosen ? is_chosen(brush, classes) : !(black_erases && is_black(brush));
  };
  if (!chosen && !has_white && std::ranges::count_if(brushes, is_ink) > 1) refuse(brushes);
  Meanings meanings;
  for (const MaskValue& value : values)
    meanings.push_back(&value == &ground ? kUnknown : is_ink(value) ? kInk : kNotInk);
  return meanings;
}

cv::Mat labels_of(const MaskValues& mask, const Meanings& meanings) {
  cv::Mat labels(mask.places.size(), CV_8UC1, cv::Scalar(meanings.front()));
  const cv::Rect painted = cv::boundingRect(mask.places);
  Meanings table = meanings;
  table.resize(256);
  if (!painted.empty()) cv::LUT(mask.places(painted), table, labels(painted));
  return labels;
}

bool is_mask_folder(const std::string& name) {
  const std::vector<std::string> words = split(name, " _-");
  return name.starts_with("segmentationclass") || name.starts_with("ground-truth") ||
         is_one_of(name, {"gt", "groundtruth", "ground_truth"}) ||
         std::ranges::any_of(words, [](const std::string& word) { return word == "mask" || word == "masks"; });
}

}  // namespace

std::optional<MaskName> mask_name(const std::filesystem::path& file) {
  std::optional<MaskName> result;
  const std::string stem = file.stem();
  for (const std::filesystem::path& part : file.parent_path()) {
    const std::string folder = folded(part.string());
    if (is_one_of(folder, {"images", "jpegimages"})) result.reset();
    if (is_one_of(folder, {"labels", "label", "annotations"}) && file.extension() == ".png")
      result = {stem, false, false};
    if (is_mask_folder(folder)) result = {stem};
    if (is_one_of(folder, {"scribbles", "scribble"})) result = {stem, true};
  }
  const std::size_t cut = stem.find_last_of("_-.");
  if (cut == std::string::npos || cut == 0) return result;
  const std::string suffix = folded(stem.substr(cut + 1));
  if (is_one_of(suffix, {"scribbles", "scribble"})) return MaskName{stem.substr(0, cut), true};
  // ".mask" is how extract names a model's guess, which must not pass for the truth unless it is moved to masks/.
  if (is_one_of(suffix, {"mask", "px", "gt"}) && (stem[cut] != '.' || result))
    return MaskName{stem.substr(0, cut), false, result || suffix != "gt"};
  return result;
}

cv::Mat mask_labels(const io::MaskImage& image, const Page& page, const Legend& legend, const Classes& classes) {
  const MaskValues mask = mask_values(image);
  const Values& values = mask.values;
  const bool black_and_white = std::ranges::any_of(values, is_black) && std::ranges::any_of(values, is_white);
  if (black_and_white && values.size() == 2) return labels_of(mask, by_polarity(mask, page));
  if (black_and_white && values.size() == 3 && values.front().transparent)
    return labels_of(mask, by_brush(values, classes));
  const std::optional<Meanings> named = by_legend(values, legend, classes);
  return labels_of(mask, named ? *named : by_value(mask, page, classes));
}

cv::Mat scribble_labels(const io::MaskImage& image, const Classes& classes) {
  const MaskValues scribbles = mask_values(image);
  return labels_of(scribbles, by_brush(scribbles.values, classes));
}

}  // namespace redseal::training
