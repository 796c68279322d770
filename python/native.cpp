// The library as redseal._native. The package in redseal/ gives it its Python shape.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <opencv2/imgproc.hpp>

#include "io/raster/pooled_mat.hpp"
#include "io/text.hpp"
#include "redseal/extract.hpp"
#include "redseal/train.hpp"

namespace py = pybind11;

namespace redseal {
namespace {

using Released = py::call_guard<py::gil_scoped_release>;
using Paths = std::vector<std::string>;

/// A call's model and options.
struct Job {
  Model model;
  ExtractOptions options;
  ReadOptions read;
  bool rgb = true;
};

Job make_job(const Model& model, bool rgb, double min_score, std::optional<double> dpi, const std::string& password,
             double max_megapixels) {
  Job job{model, {}, {max_megapixels, password}, rgb};
  job.options.min_score = min_score;
  job.options.dpi = dpi;
  return job;
}

void set_cutouts(Job& job, bool unwrap, bool white, std::optional<std::array<uchar, 3>> rgb, int padding,
                 bool straighten, std::optional<double> seal_mm) {
  job.options.unwrap = unwrap;
  job.options.cutout = {white, std::nullopt, padding, straighten, seal_mm};
  if (rgb) job.options.cutout.flat_colour = cv::Vec3b((*rgb)[2], (*rgb)[1], (*rgb)[0]);
}

// Pixels cross as plain buffers. pybind11's array type would tie the module to one major version of NumPy.

py::buffer_info buffer_of(cv::Mat& image) {
  const auto sample = static_cast<py::ssize_t>(image.elemSize1());
  std::vector<py::ssize_t> shape{image.rows, image.cols, image.channels()};
  std::vector<py::ssize_t> strides{static_cast<py::ssize_t>(image.step[0]), sample * image.channels(), sample};
  const py::ssize_t dimensions = image.channels() == 1 ? 2 : 3;
  shape.resize(dimensions);
  strides.resize(dimensions);
  return {image.data, sample, sample == 1 ? "B" : "H", dimensions, shape, strides};
}

/// From the library's channel order to the caller's, in place.
void reorder(cv::Mat& image, const Job& job) {
  if (!job.rgb || image.channels() < 3) return;
  cv::cvtColor(image, image, image.channels() == 3 ? cv::COLOR_BGR2RGB : cv::COLOR_BGRA2RGBA);
}

/// `array` is contiguous, of 8 or 16 bits, and is never written to.
cv::Mat image_in(const py::buffer_info& array, const Job& job) {
  const int channels = array.ndim == 3 ? static_cast<int>(array.shape[2]) : 1;
  cv::Mat image(static_cast<int>(array.shape[0]), static_cast<int>(array.shape[1]),
                CV_MAKETYPE(array.itemsize == 1 ? CV_8U : CV_16U, channels), array.ptr);
  if (!job.rgb || channels < 3) return image;
  cv::Mat bgr = io::pooled_mat(image.size(), image.type());
  cv::cvtColor(image, bgr, channels == 3 ? cv::COLOR_RGB2BGR : cv::COLOR_RGBA2BGRA);
  return bgr;
}

std::span<const std::uint8_t> bytes_in(const py::buffer_info& content) {
  return {static_cast<const std::uint8_t*>(content.ptr), static_cast<std::size_t>(content.size)};
}

std::vector<PageResult> reordered(std::vector<PageResult> pages, const Job& job) {
  for (PageResult& page : pages) {
    for (Seal& seal : page.seals) reorder(seal.image, job);
  }
  return pages;
}

std::vector<cv::Mat> reordered(std::vector<cv::Mat> pages, const Job& job) {
  for (cv::Mat& page : pages) reorder(page, job);
  return pages;
}

/// Defines NAME_file, NAME_bytes and NAME_array for an overloaded function of the library. Each returns a list.
template <class Function>
void define_for_sources(py::class_<Job>& jobs, const std::string& name, Function function) {
  jobs.def((name + "_file").c_str(), [function](const Job& job, const std::string& file) {
    const py::gil_scoped_release released;
    return reordered(function(std::filesystem::path(file), job.model, job.options, job.read), job);
  });
  jobs.def((name + "_bytes").c_str(), [function](const Job& job, const py::buffer& content) {
    const py::buffer_info held = content.request();
    const py::gil_scoped_release released;
    return reordered(function(bytes_in(held), job.model, job.options, job.read), job);
  });
  jobs.def((name + "_array").c_str(), [function](const Job& job, const py::buffer& array) {
    const py::buffer_info held = array.request();
    const py::gil_scoped_release released;
    return reordered(std::vector{function(image_in(held, job), job.model, job.options)}, job);
  });
}

std::vector<std::string> printable(std::vector<std::string> notes) {
  for (std::string& note : notes) note = io::printable(note);
  return notes;
}

void define_job(py::module_& module) {
  py::class_<Job> jobs(module, "Job");
  jobs.def(py::init(&make_job)).def("set_cutouts", &set_cutouts);
  define_for_sources(jobs, "extract", [](const auto&... arguments) { return extract(arguments...); });
  define_for_sources(jobs, "clean", [](const auto&... arguments) { return clean(arguments...); });
  const auto write = [](const Job& job, const std::string& input, const std::string& output) {
    return printable(clean_to_file(input, output, job.model, job.options, job.read));
  };
  jobs.def("clean_to_file", write, Released());
}

py::dict fields_of(const Seal& seal) {
  using namespace py::literals;
  const auto pair = [](cv::Size2d size) { return py::object(py::make_tuple(size.width, size.height)); };
  return py::dict("box"_a = py::make_tuple(seal.box.x, seal.box.y, seal.box.width, seal.box.height),
                  "shape"_a = name(seal.shape), "score"_a = seal.score, "partial"_a = seal.partial,
                  "ink"_a = py::make_tuple(seal.ink[2], seal.ink[1], seal.ink[0]),
                  "size_mm"_a = seal.size_mm ? pair(*seal.size_mm) : py::none(), "image_dpi"_a = seal.image_dpi,
                  "image"_a = seal.image, "mask"_a = seal.mask,
                  "ring_text"_a = seal.ring_text.empty() ? std::nullopt : std::optional(seal.ring_text));
}

py::dict page_fields(const PageResult& page) {
  using namespace py::literals;
  py::list seals;
  for (const Seal& seal : page.seals) seals.append(fields_of(seal));
  return py::dict("page"_a = page.page, "width"_a = page.size.width, "height"_a = page.size.height,
                  "dpi"_a = page.dpi ? std::optional(page.dpi->value) : std::nullopt, "colour"_a = page.colour,
                  "unsure"_a = page.unsure, "seals"_a = seals);
}

auto train_model(const Paths& folders, const std::optional<Model>& from, const std::vector<std::string>& labels,
                 std::optional<Form> form, std::optional<Variant> variant, std::optional<double> rate,
                 std::optional<int> epochs, std::uint64_t seed, std::optional<int> variations, bool complete,
                 std::optional<double> caution) {
  TrainOptions options;
  options.fit.from = from;
  options.fit.form = form;
  options.fit.variant = variant;
  options.fit.rate = rate;
  options.fit.epochs = epochs;
  options.fit.seed = seed;
  options.fit.variations = variations;
  options.fit.complete = complete;
  options.fit.caution = caution;
  options.data.labels = labels;
  options.compare = false;
  const Training training = train({folders.begin(), folders.end()}, options);
  return std::pair(training.model, printable(training.notes));
}

void define_model(py::module_& module) {
  const auto load = [](const std::string& file) { return Model::load(file); };
  const auto save = [](const Model& model, const std::string& file) { save_model(model, file); };
  py::class_<Model>(module, "Model")
      .def_static("builtin", &Model::builtin)
      .def_static("load", load, Released())
      .def_static("from_json", &Model::from_json)
      .def("to_json", &Model::to_json)
      .def("save", save, Released());
  py::enum_<Form>(module, "Form").value("primal", Form::primal).value("dual", Form::dual);
  py::enum_<Variant>(module, "Variant")
      .value("plain", Variant::plain)
      .value("averaged", Variant::averaged)
      .value("margin", Variant::margin);
  module.def("train", &train_model, Released());
}

void define_error(py::module_& module) {
  static const py::handle type = py::exception<Error>(module, "Error", PyExc_ValueError).release();
  type.attr("__module__") = "redseal";
  // A message may hold a file name that is not UTF-8.
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
      PyErr_SetString(type.ptr(), io::printable(error.what()).c_str());
    }
  });
}

}  // namespace
}  // namespace redseal

PYBIND11_MODULE(_native, module) {
  module.attr("version") = REDSEAL_VERSION;
  py::class_<cv::Mat>(module, "Pixels", py::buffer_protocol(), py::module_local()).def_buffer(&redseal::buffer_of);
  py::class_<redseal::PageResult>(module, "Page").def("fields", &redseal::page_fields);
  redseal::define_error(module);
  redseal::define_model(module);
  redseal::define_job(module);
}
