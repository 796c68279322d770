#include "studio/api.hpp"

#include <algorithm>
#include <bit>

#include "io/jpeg.hpp"
#include "io/png.hpp"
#include "studio/assets.hpp"
#include "studio/messages.hpp"
#include "studio/view.hpp"

namespace redseal::studio {
namespace {

constexpr int kMostRows = 500;
constexpr int kViewQuality = 92;

Response json(std::string text) { return {"application/json", std::move(text)}; }
Response picture(std::string_view type, const io::Bytes& bytes) { return {type, std::string(io::as_text(bytes))}; }

/// `names` are those of the enumeration, in its order.
template <class Enumeration>
Enumeration choice(const Request& request, const std::string& parameter,
                   std::initializer_list<std::string_view> names) {
  const auto* const found = std::ranges::find(names, request.text(parameter));
  if (found == names.end()) throw Refusal(Status::bad_request, "no such " + parameter);
  return static_cast<Enumeration>(found - names.begin());
}

PageId page_id(const Request& request) { return {request.number("document"), request.number("page")}; }

Response state(Studio& studio, const Request&) { return json(state_json(studio)); }

Response pages(Studio& studio, const Request& request) {
  const auto filter = choice<Filter>(request, "filter", {"all", "unchecked", "corrected", "failed"});
  const std::size_t offset = request.number("offset");
  const std::size_t limit = std::min(request.number("limit"), kMostRows);
  return json(listing_json(studio.list({filter, request.text("search"), offset, limit})));
}

Response page(Studio& studio, const Request& request) {
  const PageId id = page_id(request);
  return json(page_json(studio.row(id), studio.snapshot(id)));
}

Response view(Studio& studio, const Request& request) {
  const auto layer = choice<Layer>(request, "layer", {"original", "ink", "clean"});
  const cv::Rect asked(request.number("x"), request.number("y"), request.number("width"), request.number("height"));
  const Snapshot snapshot = studio.snapshot(page_id(request));
  const cv::Rect area = asked & snapshot.page->bounds();
  if (area.empty()) throw Refusal(Status::bad_request, "the area lies off the page");
  const unsigned wanted = std::clamp(request.number("reduction"), 1, std::min(area.width, area.height));
  const cv::Mat pixels = render_view(snapshot, layer, area, static_cast<int>(std::bit_floor(wanted)));
  // Single pixels show only at full resolution, and JPEG is quicker.
  if (wanted == 1) return picture("image/png", io::encode_png(pixels));
  return picture("image/jpeg", io::encode_jpeg(pixels, kViewQuality));
}

Response cutout(Studio& studio, const Request& request) {
  const Snapshot snapshot = studio.snapshot(page_id(request));
  const std::vector<Seal>& seals = snapshot.extraction->result.seals;
  const int index = request.number("seal");
  if (request.number("model") != snapshot.model || index >= std::ssize(seals))
    throw Refusal(Status::not_found, "the model in use finds no such seal");
  return picture("image/png", io::encode_png(seals[index].image, seals[index].image_dpi));
}

Response figures(Studio& studio, const Request&) { return json(figures_json(studio.figures())); }

Response edit(Studio& studio, const Request& request) {
  const PageId id = page_id(request);
  studio.change(id, parse_change(request.body, *studio.snapshot(id).page));
  return page(studio, request);
}

Response upload(Studio& studio, const Request& request) {
  return json(page_id_json(studio.drop(request.text("name"), {request.body.begin(), request.body.end()})));
}

template <void (Studio::*Action)()>
Response act(Studio& studio, const Request& request) {
  (studio.*Action)();
  return state(studio, request);
}

struct Route {
  std::string_view method;
  std::string_view path;
  Response (*answer)(Studio&, const Request&);
};

constexpr Route kRoutes[] = {
    {"GET", "/api/state", state},
    {"GET", "/api/pages", pages},
    {"GET", "/api/page", page},
    {"GET", "/api/view", view},
    {"GET", "/api/cutout", cutout},
    {"GET", "/api/figures", figures},
    {"POST", "/api/edit", edit},
    {"POST", "/api/upload", upload},
    {"POST", "/api/rescan", act<&Studio::rescan>},
    {"POST", "/api/retrain", act<&Studio::retrain>},
    {"POST", "/api/revert", act<&Studio::revert>},
    {"POST", "/api/save", act<&Studio::save>},
};

}  // namespace

Response answer(Studio& studio, const Request& request) {
  if (const std::optional<Asset> asset = find_asset(request)) return {asset->type, std::string(asset->content)};
  for (const Route& route : kRoutes) {
    if (route.method == request.method && route.path == request.path) return route.answer(studio, request);
  }
  throw Refusal(Status::not_found, "there is nothing at this address");
}

}  // namespace redseal::studio
