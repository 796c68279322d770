#include "generator/folder.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <opencv2/imgcodecs.hpp>
#include <utility>

#include "io/files.hpp"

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

}  // namespace

void write_page(const std::filesystem::path& folder, const std::string& name, Scene scene) {
  const int quality = std::exchange(scene.capture.jpeg_quality, 0);
  const Sheet sheet = render(scene);
  for (const char* part : {"images", "masks", "layers"}) std::filesystem::create_directories(folder / part);
  cv::imwrite(folder / "images" / (name + ".jpg"), sheet.image,
              {cv::IMWRITE_JPEG_QUALITY, quality > 0 ? quality : kUndamagedQuality});
  io::write_file(folder / "images" / (name + ".json"), labelme(sheet, name + ".jpg"));
  cv::imwrite(folder / "masks" / (name + ".png"), sheet.mask);
  int number = 0;
  for (const TrueSeal& seal : sheet.seals) {
    if (seal.sliver) continue;
    cv::Mat layers;
    cv::hconcat(sheet.unsealed(seal.box), seal.on_white, layers);
    cv::imwrite(folder / "layers" / fmt::format("{}-{}.png", name, ++number), layers);
  }
}

}  // namespace redseal::generator
