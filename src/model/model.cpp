#include "redseal/model.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "model/perceptrons.hpp"
#include "redseal/error.hpp"

namespace redseal {
namespace embedded {
std::string_view default_model();
}

Model::Model(Perceptrons perceptrons) : perceptrons_(std::make_shared<const Perceptrons>(std::move(perceptrons))) {}

Model Model::builtin() {
  static const Model model = from_json(embedded::default_model());
  return model;
}

Model Model::load(const std::filesystem::path& file) {
  constexpr std::uintmax_t kLargestFile = 64 << 20;
  try {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(file, failure);
    if (failure) throw Error("cannot read the model: " + failure.message());
    if (size > kLargestFile) throw Error("not a redseal model: it is larger than 64 MB");
    std::ostringstream text;
    const std::ifstream stream(file, std::ios::binary);
    if (!stream) throw Error("cannot read the model: " + std::generic_category().message(errno));
    text << stream.rdbuf();
    return from_json(text.view());
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", file.string(), error.what()));
  }
}

}  // namespace redseal
