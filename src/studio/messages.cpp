#include "studio/messages.hpp"

#include <nlohmann/json.hpp>

#include "io/text.hpp"
#include "studio/http.hpp"
#include "studio/tighten.hpp"

namespace redseal::studio {
namespace {

using Json = nlohmann::json;

/// Longer than any page, and short enough for OpenCV to draw.
constexpr double kLargestCoordinate = 1e6;
constexpr int kWidestBrush = 10'000;

Json json_of(cv::Rect box) { return {box.x, box.y, box.width, box.height}; }

Json json_of(Verdict verdict) {
  if (verdict == Verdict::none) return nullptr;
  return verdict == Verdict::seal ? "seal" : "not_seal";
}

Json json_of(PageId id) { return {{"document", id.document}, {"page", id.page}}; }

Json json_of(const Row& row) {
  Json json = json_of(row.id);
  json.update({{"name", io::valid_utf8(row.scan.name)}, {"pages", row.pages}, {"dropped", bool{row.scan.dropped}}});
  return json;
}

Json json_of(const Rank& rank) {
  return {{"seals", rank.seals}, {"certainty", rank.certainty}, {"colour", rank.colour}};
}

Json json_of(const Seal& seal, Verdict verdict) {
  return {{"box", json_of(seal.box)},
          {"shape", name(seal.shape)},
          {"score", seal.score},
          {"partial", seal.partial},
          {"size_mm", seal.size_mm ? Json{seal.size_mm->width, seal.size_mm->height} : Json()},
          {"verdict", json_of(verdict)}};
}

Json json_of(const Score& score) {
  return {{"found", score.seals.found},
          {"missed", score.seals.missed},
          {"false_finds", score.seals.false_finds},
          {"wrong_pixels", score.pixels.errors()},
          {"ink_f1", score.pixels.recall() ? Json(*score.pixels.f1()) : Json()}};
}

[[noreturn]] void malformed(const std::string& cause) { throw Refusal(Status::bad_request, "bad edit: " + cause); }

int coordinate(const Json& json) {
  const double value = json.get<double>();
  if (std::abs(value) > kLargestCoordinate) malformed("a number is out of range");
  return cvFloor(value);
}

cv::Rect parse_box(const Json& json, const Page& page) {
  const cv::Rect box(coordinate(json.at(0)), coordinate(json.at(1)), coordinate(json.at(2)), coordinate(json.at(3)));
  if ((box & page.bounds()).empty()) malformed("the box lies off the page");
  return box & page.bounds();
}

Stroke parse_stroke(const Json& json, training::PixelLabel label) {
  Stroke stroke{label, {}, std::clamp(coordinate(json.at("width")), 1, kWidestBrush)};
  for (const Json& point : json.at("points"))
    stroke.points.emplace_back(coordinate(point.at(0)), coordinate(point.at(1)));
  if (stroke.points.empty()) malformed("the stroke has no point");
  return stroke;
}

Edit parse_edit(const std::string& type, const Json& json, const Page& page) {
  if (type == "ink") return parse_stroke(json, training::kInk);
  if (type == "not_ink") return parse_stroke(json, training::kNotInk);
  if (type == "erase") return parse_stroke(json, training::kUnknown);
  if (type == "drawn") return Judge{tighten(page, parse_box(json.at("box"), page)), Verdict::seal};
  if (type == "seal") return Judge{parse_box(json.at("box"), page), Verdict::seal};
  if (type == "not_seal") return Judge{parse_box(json.at("box"), page), Verdict::not_seal};
  if (type == "remove") return Judge{parse_box(json.at("box"), page), Verdict::none};
  if (type == "uncheck") return Uncheck{};
  if (type != "check") malformed("its type is unknown");
  Check check;
  for (const Json& box : json.at("shown")) check.shown.push_back(parse_box(box, page));
  return check;
}

}  // namespace

std::string state_json(const Studio& studio) {
  return Json{{"folder", io::valid_utf8(studio.folder().native())},
              {"upload_limit", kUploadLimit},
              {"retrained", studio.trainer().model().number > 0},
              {"saved", studio.trainer().is_saved()},
              {"model_file", io::valid_utf8(studio.model_file().native())}}
      .dump();
}

std::string listing_json(const Listing& listing) {
  Json rows = Json::array();
  for (const Row& row : listing.rows) {
    const PageStatus& status = row.status;
    rows.emplace_back(json_of(row))
        .update({{"corrected", status.corrected},
                 {"checked", status.checked},
                 {"error", status.error ? Json(io::valid_utf8(*status.error)) : Json()},
                 {"rank", status.rank ? json_of(*status.rank) : Json()}});
  }
  return Json{{"rows", rows}, {"matching", listing.matching}, {"total", listing.total}, {"ranked", listing.ranked}}
      .dump();
}

std::string page_id_json(PageId id) { return json_of(id).dump(); }

std::string page_json(const Row& row, const Snapshot& snapshot) {
  const PageResult& result = snapshot.extraction->result;
  const Verdicts verdicts = verdicts_of(result, snapshot.corrections);
  Json seals = Json::array();
  for (std::size_t i = 0; i < result.seals.size(); ++i) seals.push_back(json_of(result.seals[i], verdicts.seals[i]));
  Json marks = Json::array();
  for (const Judge& mark : verdicts.marks)
    marks.push_back({{"box", json_of(mark.box)}, {"verdict", json_of(mark.verdict)}});
  Json doubts = Json::array();
  for (const Seal& doubt : snapshot.doubts) doubts.push_back(json_of(doubt, Verdict::none));
  Json json = json_of(row);
  json.update({{"width", result.size.width},
               {"height", result.size.height},
               {"dpi", result.dpi ? Json(result.dpi->value) : Json()},
               {"colour", result.colour},
               {"model", snapshot.model},
               {"seals", seals},
               {"marks", marks},
               {"doubts", doubts},
               {"checked", snapshot.corrections.checked},
               {"can_undo", snapshot.can_undo},
               {"can_redo", snapshot.can_redo}});
  return json.dump();
}

std::string figures_json(const Figures& figures) {
  return Json{{"pages", figures.pages}, {"before", json_of(figures.before)}, {"after", json_of(figures.after)}}.dump();
}

std::function<void(History&)> parse_change(std::string_view text, const Page& page) {
  try {
    const Json json = Json::parse(text);
    const std::string type = json.at("type");
    if (type == "undo") return &History::undo;
    if (type == "redo") return &History::redo;
    return [edit = parse_edit(type, json, page)](History& history) { history.add(edit); };
  } catch (const Json::exception& error) {
    malformed(error.what());
  }
}

}  // namespace redseal::studio
