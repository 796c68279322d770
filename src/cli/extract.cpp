#include <fmt/core.h>

#include <charconv>
#include <fstream>
#include <iostream>
#include <opencv2/core/utility.hpp>
#include <sstream>

#include "batch/batch.hpp"
#include "batch/inputs.hpp"
#include "cli/commands.hpp"
#include "cli/extract_printer.hpp"
#include "io/text.hpp"

namespace redseal::cli {
namespace {

constexpr std::string_view kIntroduction = R"(Usage: redseal extract INPUT... -o DIR [OPTION]...

Finds the seals in images, PDFs and folders of them, and writes each as a transparent PNG.
Reads JPEG, PNG, TIFF, WebP, BMP, JPEG 2000, HEIC and PDF. Run the same command again to resume.
)";

constexpr std::string_view kExamples = R"(  redseal extract contract.pdf -o out
  redseal extract scans -o out --clean                  also the pages without their seals
  redseal extract archive -o check --report-only        which documents are sealed?
  redseal extract photo.jpg -o out --straighten --seal-mm 40 --colour '#d8323c'
  find . -name '*.pdf' | redseal extract --files-from - -o out --pages last --json

Exit status: 0 when every input was read, 1 when some failed, 2 for a wrong command.
)";

struct Command {
  batch::Batch batch;
  std::optional<Arguments> listed;
  bool json = false;
};

/// Unlike a document, this may be a pipe.
std::string read_text(const std::string& file) {
  if (std::error_code unknown; std::filesystem::is_directory(file, unknown)) throw Error(file + " is a folder");
  std::ifstream stream;
  if (file != "-") stream.open(file, std::ios::binary);
  if (!stream) io::fail_to("read", file);
  std::ostringstream text;
  text << (file == "-" ? std::cin.rdbuf() : stream.rdbuf());
  if (text.view().starts_with("\xff\xfe") || text.view().starts_with("\xfe\xff")) {
    throw Error(file + " is UTF-16; save it as UTF-8");
  }
  return std::string(io::without_byte_order_mark(text.view()));
}

std::string read_password(const std::string& file) {
  const std::string text = read_text(file);
  return text.substr(0, text.find_first_of("\r\n"));
}

cv::Vec3b parse_colour(const std::string& text) {
  const std::string digits = text.substr(text.starts_with('#') ? 1 : 0);
  const char* end = digits.data() + digits.size();
  unsigned rgb = 0;
  if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end) {
    throw Error(fmt::format("'{}' is not a colour such as '#d8323c'", text));
  }
  return {static_cast<uchar>(rgb), static_cast<uchar>(rgb >> 8), static_cast<uchar>(rgb >> 16)};
}

io::Format parse_clean_format(const std::string& text) {
  if (const std::optional<io::Format> format = io::parse_format(text)) return *format;
  throw Error(fmt::format("'{}' is none of jpg, png, tif, webp, bmp, jp2, heic and pdf", text));
}

batch::Shard parse_shard(const std::string& text) {
  constexpr double kMostShards = 100'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) throw Error(fmt::format("'{}' is not a shard such as 3/16", text));
  const double count = parse_number(text.substr(slash + 1), 1, kMostShards, true);
  return {static_cast<int>(parse_number(text.substr(0, slash), 1, count, true)), static_cast<int>(count)};
}

void add_output_options(CommandLine& line, Command& command) {
  batch::Settings& settings = command.batch.settings;
  const auto clean_as = [&](const std::string& text) {
    settings.clean_format = parse_clean_format(text);
    settings.clean = true;
  };
  line.heading("Outputs");
  line.path("output,o", "DIR", command.batch.output, "the folder for the results (required)");
  line.flag("json", command.json, "print one line of JSON for each page");
  line.flag("mask", settings.mask, "also write each page's mask, white on the seals' ink");
  line.flag("clean", settings.clean, "also write each document without its seals");
  line.value("clean-format", "FORMAT", clean_as, "--clean, as jpg, png, tif, webp, bmp, jp2, heic or pdf");
  line.flag("unwrap", settings.extract.unwrap, "also write the ring text of round and oval seals as a strip");
  line.flag("report-only", settings.report_only, "write no cut-outs");
}

void add_cutout_options(CommandLine& line, CutoutOptions& cutout) {
  const auto flat_colour = [&](const std::string& text) { cutout.flat_colour = parse_colour(text); };
  line.heading("Cut-outs");
  line.flag("white", cutout.white_ground, "on a white ground instead of a transparent one");
  line.value("colour", "'#RRGGBB'", flat_colour, "in one flat colour instead of the ink's own");
  line.number("padding", "PIXELS", cutout.padding, 0, 2000, "with a margin on each side");
  line.flag("straighten", cutout.straighten, "upright, and round again if photographed at a slant");
  line.number("seal-mm", "MM", cutout.seal_mm, 1, 1000, "the size at which they print when the page has no DPI");
}

void add_input_options(CommandLine& line, Command& command) {
  batch::Settings& settings = command.batch.settings;
  const auto list = [&](const std::string& file) { command.listed = batch::split_file_list(read_text(file)); };
  const auto pages = [&](const std::string& text) { settings.pages = batch::PageRanges(text); };
  const auto password = [&](const std::string& file) { settings.read.password = read_password(file); };
  const auto model = [&](const std::string& name) {
    if (name != "default") settings.model = load_model(name);
  };
  line.heading("Reading and finding");
  line.value("files-from", "FILE", list, "read more inputs from FILE, one a line; - is standard input");
  line.value("pages", "LIST", pages, "only these pages, such as 1,3-5,8- or last");
  line.value("password-file", "FILE", password, fmt::format("the password of PDFs (or set {})", kPasswordVariable));
  line.number("dpi", "DPI", settings.extract.dpi, 1, 100'000, "the pages' resolution, whatever the files say");
  line.value("model", "FILE", model, "a model from 'redseal train' instead of the built-in one");
  line.number("min-score", "SCORE", settings.extract.min_score, 0, 1,
              fmt::format("the lowest score that counts as a seal (default {})", settings.extract.min_score));
}

void add_running_options(CommandLine& line, batch::Batch& batch) {
  double& megapixels = batch.settings.read.max_megapixels;
  const auto shard = [&](const std::string& text) { batch.shard = parse_shard(text); };
  line.heading("Running");
  line.number("jobs,j", "N", batch.jobs, 1, 512, "pages to work on at once (default: one for each core)");
  line.number("max-megapixels", "N", megapixels, 0.001, 100'000,
              fmt::format("refuse larger pages (default {})", megapixels));
  line.number("timeout", "SECONDS", batch.timeout, 0.001, 1e6,
              fmt::format("give up on a page after this long (default {})", batch.timeout));
  line.value("shard", "K/N", shard, "do the Kth of N parts of the inputs; a last run without it writes the reports");
}

std::optional<Command> parse(const Arguments& arguments) {
  Command command;
  batch::Batch& batch = command.batch;
  batch.jobs = cv::getNumberOfCPUs();
  if (const char* password = std::getenv(kPasswordVariable)) batch.settings.read.password = password;

  CommandLine line(kIntroduction, kExamples);
  add_output_options(line, command);
  add_cutout_options(line, batch.settings.extract.cutout);
  add_input_options(line, command);
  add_running_options(line, batch);
  std::optional<Arguments> operands = line.parse(arguments);
  if (!operands) return {};

  if (operands->empty() && !command.listed) throw UsageError("name a file or a folder to read");
  if (std::ranges::count(*operands, "") > 0) throw UsageError("the name of an input is empty");
  if (batch.output.empty()) throw UsageError("name a folder for the results with -o DIR");
  if (batch.settings.report_only && (batch.settings.extract.unwrap || batch.settings.mask)) {
    throw UsageError("--unwrap and --mask write pictures of seals, and --report-only forbids them");
  }
  batch.operands = std::move(command.listed).value_or(Arguments());
  batch.operands.insert(batch.operands.begin(), operands->begin(), operands->end());
  return command;
}

}  // namespace

int extract_command(const Arguments& arguments) {
  const std::optional<Command> command = parse(arguments);
  if (!command) return kSuccess;
  // Past a limit on file sizes, a write then fails like any other.
  std::signal(SIGXFSZ, SIG_IGN);
  ExtractPrinter printer(command->batch.output, command->json);
  try {
    printer.summarise(batch::run(command->batch, printer));
  } catch (const Interrupted&) {
    printer.stopped();
    return kFailure;
  }
  return printer.any_failed() ? kFailure : kSuccess;
}

}  // namespace redseal::cli
