// The plain perceptron on four points: prints each update, then draws the points and the line.
// Usage: textbook [PICTURE.svg]
#include <fmt/core.h>

#include <array>
#include <fstream>

#include "learn/perceptron.hpp"

namespace {

using namespace redseal;

std::string draw(const learn::Samples& samples, const learn::Linear& line) {
  const auto height_at = [&](double x) { return -(line.weights[0] * x + line.bias) / line.weights[1]; };
  std::string svg = R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="480" height="480" viewBox="-0.5 -5.5 6 6">
<g transform="scale(1 -1)" stroke-width="0.02">
<rect x="-0.5" y="-0.5" width="6" height="6" fill="white"/>
<path d="M0 5V0H5" fill="none" stroke="grey"/>
)svg";
  svg += fmt::format("<path d='M0 {:.4f}L5 {:.4f}' stroke='black'/>\n", height_at(0), height_at(5));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    svg += fmt::format("<circle cx='{}' cy='{}' r='0.08' fill='{}'/>\n", samples.x(i)[0], samples.x(i)[1],
                       samples.y(i) > 0 ? "crimson" : "steelblue");
  }
  return svg + "</g>\n</svg>\n";
}

}  // namespace

int main(int argc, char** argv) try {
  learn::Samples samples(2);
  samples.add(std::array{3.F, 3.F}, true);
  samples.add(std::array{2.F, 2.F}, true);
  samples.add(std::array{1.F, 2.F}, false);
  samples.add(std::array{2.F, 4.F}, false);

  int updates = 0;
  const auto print = [&](std::size_t i, const learn::Linear& now) {
    fmt::print("update {:2} on ({}, {}): w = ({:.8f}, {:.8f}), b = {}\n", ++updates, samples.x(i)[0], samples.x(i)[1],
               now.weights[0], now.weights[1], now.bias);
  };
  const LearnerOptions options{.variant = Variant::plain, .rate = 0.5, .shuffle = false};
  const auto fit = learn::train_primal(samples, options, {{0.20510554, 0.93211272}, 0}, print);

  const char* path = argc > 1 ? argv[1] : "textbook.svg";
  if (!(std::ofstream(path) << draw(samples, fit.separator) << std::flush)) {
    throw std::runtime_error(fmt::format("cannot write {}", path));
  }
  fmt::print("drew {}\n", path);
} catch (const std::exception& error) {
  std::fprintf(stderr, "textbook: %s\n", error.what());
  return 1;
}
