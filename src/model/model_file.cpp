#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "model/perceptrons.hpp"
#include "redseal/error.hpp"
#include "redseal/model.hpp"
#include "seal/describe.hpp"

namespace redseal {
namespace {

using Json = nlohmann::ordered_json;
using Names = std::span<const std::string_view>;

constexpr std::string_view kFormat = "redseal-model";
constexpr int kVersion = 1;
/// A remembered candidate is one character for each feature, from −31 steps to +31.
constexpr std::string_view kSteps = "0123456789ABCDEFGHIJKLMNOPQRSTU.abcdefghijklmnopqrstuvwxyz+*#%@";
static_assert(kSteps.size() == 2 * FeatureScale::kMostSteps + 1);

[[noreturn]] void damaged(std::string_view cause) { throw Error(fmt::format("the model is damaged: {}", cause)); }

const Json& member(const Json& object, std::string_view name) {
  const auto found = object.find(name);
  if (found == object.end()) damaged(fmt::format("\"{}\" is missing", name));
  return *found;
}

/// Numbers are used as floats, so larger ones would turn into infinities.
bool usable(const Json& value) { return value.is_number() && std::abs(value.get<double>()) < 1e30; }

double number(const Json& object, std::string_view name) {
  if (!usable(member(object, name))) damaged(fmt::format("\"{}\" is not a usable number", name));
  return member(object, name);
}

double positive(const Json& object, std::string_view name) {
  if (number(object, name) <= 0) damaged(fmt::format("\"{}\" is not above 0", name));
  return number(object, name);
}

/// Long lists keep four decimals: more would double the file and change no verdict.
std::vector<double> rounded(std::vector<double> values) {
  for (double& value : values) value = std::round(value * 1e4) / 1e4;
  return values;
}

std::vector<double> read_list(const Json& object, std::string_view name, std::size_t length) {
  const Json& list = member(object, name);
  if (!list.is_array() || list.size() != length || !std::all_of(list.begin(), list.end(), usable)) {
    damaged(fmt::format("\"{}\" is not a list of {} numbers", name, length));
  }
  return list;
}

Json write_named(Names names, const std::vector<double>& values) {
  Json object = Json::object();
  for (std::size_t i = 0; i < names.size(); ++i) object[names[i]] = values.at(i);
  return object;
}

std::vector<double> read_named(const Json& object, Names names,
                               double (*read)(const Json&, std::string_view) = number) {
  std::vector<double> values;
  for (const std::string_view name : names) values.push_back(read(object, name));
  if (object.size() != names.size()) damaged("it weighs a feature that this version does not know");
  return values;
}

Json write_linear(const learn::Linear& linear, Names names) {
  return {{"bias", linear.bias}, {"weights", write_named(names, linear.weights)}};
}

learn::Linear read_linear(const Json& json, Names names) {
  return {read_named(member(json, "weights"), names), number(json, "bias")};
}

Json write_markers(const std::vector<Marker>& markers) {
  Json list = Json::array();
  for (const Marker& marker : markers) {
    list.push_back(write_linear(marker.linear, kMarkerFeatureNames));
    list.back()["ink"] = {{"red", marker.ink[2]}, {"green", marker.ink[1]}, {"blue", marker.ink[0]}};
  }
  return list;
}

std::vector<Marker> read_markers(const Json& list) {
  if (!list.is_array() || list.empty() || list.size() > kMostMarkers)
    damaged(fmt::format("\"markers\" is not a list of 1 to {}", kMostMarkers));
  std::vector<Marker> markers;
  markers.reserve(list.size());
  for (const Json& json : list) {
    const Json& ink = member(json, "ink");
    markers.push_back({cv::Vec3d(number(ink, "blue"), number(ink, "green"), number(ink, "red")),
                       read_linear(json, kMarkerFeatureNames)});
  }
  return markers;
}

Json write_seals(const SealClassifier& classifier) {
  const learn::Dual& dual = classifier.dual;
  const Names names = seal_feature_names();
  Json samples = Json::array();
  for (std::size_t i = 0; i < dual.support.size(); ++i) {
    std::string text;
    for (const float steps : dual.support.at(i)) text += kSteps.at(static_cast<int>(steps) + FeatureScale::kMostSteps);
    samples.push_back(text);
  }
  return {{"gamma", dual.kernel.gamma},
          {"bias", dual.bias},
          {"slope", classifier.slope},
          {"caution", classifier.caution},
          {"mean", write_named(names, classifier.scale.mean)},
          {"step", write_named(names, classifier.scale.step)},
          {"screen", {{"bias", classifier.screen.bias}, {"weights", rounded(classifier.screen.weights)}}},
          {"samples", samples},
          {"coefficients", rounded(dual.coefficients)}};
}

void read_sample(std::string_view sample, std::span<float> steps) {
  static constexpr float kUnknown = 2 * FeatureScale::kMostSteps;
  static constexpr auto kValues = [] {
    std::array<float, 256> table{};
    table.fill(kUnknown);
    for (std::size_t i = 0; i < kSteps.size(); ++i) {
      table[static_cast<unsigned char>(kSteps[i])] = static_cast<float>(i) - FeatureScale::kMostSteps;
    }
    return table;
  }();
  if (sample.size() != steps.size()) damaged("a sample has the wrong length");
  for (std::size_t i = 0; i < steps.size(); ++i) {
    steps[i] = kValues[static_cast<unsigned char>(sample[i])];
    if (steps[i] == kUnknown) damaged("a sample has an unknown character");
  }
}

/// A model's text with samples taken out, as the JSON parser would spend most of its time on them.
struct SplitText {
  std::string rest;
  std::vector<std::string_view> samples;  ///< Those that come before any left in `rest`.
};

/// Takes the samples for as long as they are laid out as to_json() writes them. Line numbers stay the same.
SplitText split_samples(std::string_view text) {
  constexpr std::string_view kList = "\n  \"samples\": [\n";
  constexpr std::string_view kOpening = "   \"";
  constexpr std::string_view kClosing = "\",\n";
  const std::size_t list = text.find(kList);
  if (list == std::string_view::npos) return {std::string(text), {}};
  SplitText split{std::string(text.substr(0, list + kList.size())), {}};
  text.remove_prefix(split.rest.size());
  while (text.starts_with(kOpening)) {
    const std::string_view sample = text.substr(kOpening.size(), seal_feature_names().size());
    const std::string_view after = text.substr(kOpening.size() + sample.size());
    if (!after.starts_with(kClosing)) break;
    split.samples.push_back(sample);
    text = after.substr(kClosing.size());
  }
  split.rest.append(split.samples.size(), '\n').append(text);
  return split;
}

SealClassifier read_seals(const Json& json, std::vector<std::string_view> samples) {
  const Names names = seal_feature_names();
  const Json& screen = member(json, "screen");
  for (const Json& sample : member(json, "samples")) {
    samples.push_back(sample.is_string() ? sample.get_ref<const std::string&>() : std::string_view());
  }
  SealClassifier classifier{
      {read_named(member(json, "mean"), names), read_named(member(json, "step"), names, positive)},
      {read_list(screen, "weights", screen_features(std::vector<float>(kGlanceFeatures)).size()),
       number(screen, "bias")},
      {{learn::Kernel::Type::rbf, positive(json, "gamma")},
       {},
       read_list(json, "coefficients", samples.size()),
       number(json, "bias")},
      positive(json, "slope"),
      positive(json, "caution")};
  classifier.dual.support.reserve(samples.size(), names.size());
  std::vector<float> steps(names.size());
  for (const std::string_view sample : samples) {
    read_sample(sample, steps);
    classifier.dual.support.add(steps);
  }
  return classifier;
}

}  // namespace

std::string Model::to_json() const {
  const auto& [finder, pixel] = perceptrons();
  const Json json = {{"format", kFormat},
                     {"version", kVersion},
                     {"markers", write_markers(finder.markers)},
                     {"pixels", write_linear(pixel.linear, pixel_feature_names())},
                     {"seals", write_seals(finder.classifier)}};
  return json.dump(1) + '\n';
}

Model Model::from_json(std::string_view text) {
  SplitText split = split_samples(text);
  Json json;
  try {
    json = Json::parse(split.rest);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    damaged(fmt::format("it is not JSON ({})", message.substr(message.find(' ') + 1)));
  }
  if (!json.contains("format") || json["format"] != kFormat) throw Error("not a redseal model");
  const double version = positive(json, "version");
  if (version > kVersion) {
    throw Error(fmt::format("the model is from a newer redseal (format {}; this one reads up to {}): upgrade redseal",
                            version, kVersion));
  }
  return Model({{read_markers(member(json, "markers")), read_seals(member(json, "seals"), std::move(split.samples))},
                {read_linear(member(json, "pixels"), pixel_feature_names())}});
}

}  // namespace redseal
