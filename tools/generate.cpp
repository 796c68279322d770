#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <map>

#include "cli/command_line.hpp"
#include "generator/folder.hpp"
#include "generator/samples.hpp"

namespace {

using namespace redseal;
using generator::Kind;

constexpr std::string_view kIntroduction = R"(Draws annotated pages with invented seals.

Usage: redseal-generate -o DIR [OPTION]...
)";
constexpr std::string_view kExamples = R"(Examples:
  redseal-generate -o pages --count 200
  redseal-generate -o unsealed --kind clutter --count 1000 --seed 5000
)";

Kind parse_kind(const std::string& text) {
  const std::map<std::string, Kind> kinds{
      {"mixed", Kind::mixed},   {"office", Kind::office},         {"crop", Kind::crop},
      {"shrine", Kind::shrine}, {"scroll", Kind::scroll},         {"clutter", Kind::clutter},
      {"form", Kind::form},     {"green-form", Kind::green_form}, {"prose", Kind::prose}};
  if (!kinds.contains(text)) throw Error(fmt::format("'{}' is not a kind of page", text));
  return kinds.at(text);
}

int run(const cli::Arguments& arguments) {
  std::filesystem::path folder;
  generator::Options options;
  int count = 20;
  int seed = 1;
  bool samples = false;
  bool layers = false;
  bool unsealed = false;
  cli::CommandLine line(kIntroduction, kExamples);
  line.path("output,o", "DIR", folder, "where to write images/ and masks/");
  line.number("count", "N", count, 1, 1e6, "how many pages (20)");
  line.number("seed", "N", seed, 0, 1e9, "the first page's seed and number; the others count on from it (1)");
  line.value(
      "kind", "KIND", [&](const std::string& text) { options.kind = parse_kind(text); },
      "mixed (the default), office, crop, shrine, scroll, clutter (no seals), form, green-form or prose");
  line.number("dpi", "N", options.dpi, 50, 1200, "the resolution; without it, pages have one or two megapixels");
  line.flag("samples", samples, "draw the five pages of samples/ in place of random ones");
  line.flag("layers", layers, "also write layers/: the page under each seal, beside the seal on white");
  line.flag("unsealed", unsealed, "draw the same pages as they were before sealing");
  const auto rest = line.parse(arguments);
  if (!rest) return cli::kSuccess;
  if (folder.empty() || !rest->empty()) throw cli::UsageError("name one output folder with -o");

  const auto write = [&](const std::string& name, generator::Scene scene) {
    if (unsealed) scene.stamps.clear();
    generator::write_page(folder, name, std::move(scene), layers);
  };
  if (samples) {
    for (const auto& [name, scene] : generator::sample_scenes()) write(name, scene);
  } else {
    tbb::parallel_for(seed, seed + count, [&](int page) {
      write(fmt::format("page-{:04}", page), generator::random_scene(page, options));
    });
  }
  return cli::kSuccess;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "redseal-generate: %s\n", error.what());
    return dynamic_cast<const cli::UsageError*>(&error) != nullptr ? cli::kWrongCommand : cli::kFailure;
  }
}
