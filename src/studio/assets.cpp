#include "studio/assets.hpp"

#include "studio_files.hpp"

namespace redseal::studio {
namespace {

std::string_view type_of(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  return "text/html; charset=utf-8";
}

}  // namespace

std::optional<Asset> find_asset(const Request& request) {
  if (request.method != "GET") return std::nullopt;
  const std::string path = request.path == "/" ? "/index.html" : request.path;
  for (const auto& file : embedded::kStudioFiles) {
    if (file.path == path) return Asset{type_of(path), file.content()};
  }
  return std::nullopt;
}

}  // namespace redseal::studio
