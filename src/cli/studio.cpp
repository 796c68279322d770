#include "studio/studio.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

#include "cli/annotated_data.hpp"
#include "cli/commands.hpp"
#include "io/text.hpp"
#include "studio/api.hpp"
#include "studio/server.hpp"

namespace redseal::cli {
namespace {

constexpr std::string_view kIntroduction =
    R"(Reviews a folder of scans in your browser: correct mistakes, retrain and save the model.

Usage: redseal studio DIR [OPTION]...

Open the address that it prints, which works on this machine only. Corrections are saved as you
go in DIR/redseal-corrections, where 'redseal train DIR' finds them. The scans are never changed.
)";

constexpr std::string_view kExamples = R"(  redseal studio scans
  redseal studio scans --model mine.json -o better.json
)";

}  // namespace

int studio_command(const Arguments& arguments) {
  studio::Settings settings;
  int port = 0;
  if (const char* password = std::getenv(kPasswordVariable)) settings.data.read.password = password;
  CommandLine line(kIntroduction, kExamples);
  const auto choose_model = [&](const std::string& name) { settings.model = load_model(name); };
  line.value("model", "FILE", choose_model, "the model to start from instead of the built-in one");
  line.path("output,o", "FILE", settings.model_file,
            "where to save the model (default DIR/redseal-corrections/model.json)");
  line.number("port", "N", port, 0, 65'535, "the port to listen on (default: a free one)");
  add_data_options(line, settings.data);
  const std::optional<Arguments> operands = line.parse(arguments);
  if (!operands) return kSuccess;
  if (operands->size() != 1) throw UsageError("name one folder of scans");
  settings.folder = operands->front();
  if (std::error_code unknown; !std::filesystem::is_directory(settings.folder, unknown))
    throw UsageError(fmt::format("'{}' is not a folder", operands->front()));

  studio::Studio studio(settings);
  const auto announce = [&](const std::string& url) {
    fmt::print("{}\n", url);
    std::fflush(stdout);
    fmt::print(stderr, "Open this address to review {}. Ctrl+C stops the studio.\n", io::printable(operands->front()));
  };
  studio::serve(port, std::bind_front(studio::answer, std::ref(studio)), announce);
  return kSuccess;
}

}  // namespace redseal::cli
