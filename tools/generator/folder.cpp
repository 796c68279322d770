#include "generator/folder.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "io/jpeg.hpp"
#include "io/png.hpp"

namespace redseal::generator {
namespace {

constexpr int kUndamagedQuality = 96;

std::string labelme(const Sheet& sheet, const std::string& image_name) {
  using Json = nlohmann::ordered_json;
  Json shapes = Json::array();
  for (const TrueSeal& seal : sheet.seals) {
    shapes.push_back({{"label", seal.sliver ? "ignore" : "seal"},
                      {"points", {{seal.box.x, seal.box.y}, {seal.box.br().x, seal.box.br().y}}},
                      {"group_id", nullptr},
                      {"description", name(seal.shape)},
                      {"shape_type", "rectangle"},
                      {"flags", Json::object()}});
  }
  const Json file{{"version", "5.4.1"},
                  {"flags", {{"generated", true}}},
                  {"shapes", shapes},
                  {"imagePath", image_name},
                  {"imageData", nullptr},
                  {"imageHeight", sheet.image.rows},
                  {"imageWidth", sheet.image.cols}};
  return file.dump() + '\n';
}

std::string word_table(const Sheet& sheet) {
  std::string table;
  for (const auto& [text, box] : sheet.words) {
    table += fmt::format("{}\t{}\t{}\t{}\t{}\n", box.x, box.y, box.br().x, box.br().y, text);
  }
  return table;
}

}  // namespace

void write_page(const std::filesystem::path& folder, const std::string& name, Scene scene, bool with_layers) {
  const int quality = std::exchange(scene.capture.jpeg_quality, 0);
  const Sheet sheet = render(scene);
  const auto write = [](const std::filesystem::path& file, const auto& contents) {
    std::filesystem::create_directories(file.parent_path());
    io::write_file(file, contents);
  };
  write(folder / "images" / (name + ".jpg"),
        io::encode_jpeg(sheet.image, quality > 0 ? quality : kUndamagedQuality, sheet.dpi));
  write(folder / "images" / (name + ".json"), labelme(sheet, name + ".jpg"));
  write(folder / "masks" / (name + ".png"), io::encode_png(sheet.mask));
  if (scene.layout == Layout::english) write(folder / "words" / (name + ".tsv"), word_table(sheet));
  if (!with_layers) return;
  int number = 0;
  for (const TrueSeal& seal : sheet.seals) {
    if (seal.sliver) continue;
    cv::Mat layers;
    cv::hconcat(sheet.unsealed(seal.box), seal.on_white, layers);
    write(folder / "layers" / fmt::format("{}-{}.png", name, ++number), io::encode_png(layers));
  }
}

}  // namespace redseal::generator
