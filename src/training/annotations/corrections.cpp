#include "training/annotations/corrections.hpp"

#include <fmt/core.h>

#include "io/mask_image.hpp"
#include "io/png.hpp"
#include "io/text.hpp"
#include "training/annotations/folder.hpp"
#include "training/annotations/json.hpp"

namespace redseal::training {
namespace fs = std::filesystem;
namespace {

fs::path file_of(const PageAddress& address, std::string_view ending) {
  return address.folder / kCorrectionsFolder / fmt::format("{}.p{}{}", address.document.string(), address.page, ending);
}
fs::path boxes_file(const PageAddress& address) { return file_of(address, ".json"); }
fs::path scribbles_file(const PageAddress& address) { return file_of(address, ".scribbles.png"); }

Json shape_of(const char* label, cv::Rect box) {
  return {{"label", label},
          {"points", {{box.x, box.y}, {box.br().x, box.br().y}}},
          {"group_id", nullptr},
          {"shape_type", "rectangle"},
          {"flags", Json::object()}};
}

std::string labelme_text(const PageAddress& address, cv::Size size, const Corrections& corrections) {
  Json shapes = Json::array();
  for (const cv::Rect& box : corrections.seals) shapes.push_back(shape_of("seal", box));
  for (const cv::Rect& box : corrections.not_seals) shapes.push_back(shape_of("not-seal", box));
  const fs::path image = address.document.lexically_relative((kCorrectionsFolder / address.document).parent_path());
  const Json root{{"version", "5.4.1"},
                  {"redsealVersion", kCorrectionsVersion},
                  {"flags", {{"checked", corrections.checked}}},
                  {"shapes", shapes},
                  {"imagePath", io::valid_utf8(image.string())},
                  {"imageData", nullptr},
                  {"imageWidth", size.width},
                  {"imageHeight", size.height},
                  {"page", address.page}};
  return root.dump(2) + "\n";
}

io::Bytes scribbles_png(const cv::Mat& scribbles) {
  cv::Mat picture = cv::Mat::zeros(scribbles.size(), CV_8UC4);
  picture.setTo(cv::Scalar(255, 255, 255, 255), scribbles == kInk);
  picture.setTo(cv::Scalar(0, 0, 0, 255), scribbles == kNotInk);
  return io::encode_png(picture);
}

cv::Mat read_scribbles(const fs::path& file, cv::Size page_size) {
  const cv::Mat picture = io::read_mask_image(io::read_file(file)).pixels;
  if (picture.type() != CV_8UC4 || picture.size() != page_size) throw Error("not an RGBA image of its page's size");
  std::vector<cv::Mat> channels;
  cv::split(picture, channels);
  cv::Mat scribbles(page_size, CV_8UC1, cv::Scalar(kNotInk));
  scribbles.setTo(kInk, channels[1] > 127);
  return scribbles.setTo(kUnknown, channels[3] <= 127);
}

Corrections read_boxes(const fs::path& file) {
  const Annotation annotation = read_labelme(file, read_json(file));
  if (!annotation.size) throw Error("the size of the page is missing");
  Corrections corrections;
  corrections.checked = annotation.checked;
  corrections.page_size = *annotation.size;
  for (const Mark& mark : annotation.marks) {
    const cv::Rect box = mark.parts.front()(*annotation.size).box;
    if (!box.empty()) (mark.label == "seal" ? corrections.seals : corrections.not_seals).push_back(box);
  }
  return corrections;
}

bool has_strokes(const cv::Mat& scribbles) { return !scribbles.empty() && cv::countNonZero(scribbles) > 0; }

}  // namespace

bool Corrections::empty() const { return !checked && seals.empty() && not_seals.empty() && !has_strokes(scribbles); }

std::vector<fs::path> correction_files(const PageAddress& address) {
  return {boxes_file(address), scribbles_file(address)};
}

Corrections read_corrected_boxes(const PageAddress& address) {
  const fs::path boxes = boxes_file(address);
  return fs::exists(boxes) ? in_file(boxes, [&] { return read_boxes(boxes); }) : Corrections{};
}

Corrections read_corrections(const PageAddress& address) {
  const fs::path scribbles = scribbles_file(address);
  Corrections corrections = read_corrected_boxes(address);
  if (!corrections.page_size.empty() && fs::exists(scribbles))
    corrections.scribbles = in_file(scribbles, [&] { return read_scribbles(scribbles, corrections.page_size); });
  return corrections;
}

void write_corrections(const PageAddress& address, cv::Size page_size, const Corrections& corrections) {
  const bool scribbled = has_strokes(corrections.scribbles);
  if (!corrections.empty()) {
    fs::create_directories(boxes_file(address).parent_path());
    if (scribbled) io::write_file(scribbles_file(address), scribbles_png(corrections.scribbles));
    io::write_file(boxes_file(address), labelme_text(address, page_size, corrections));
  } else {
    fs::remove(boxes_file(address));
  }
  if (!scribbled) fs::remove(scribbles_file(address));
}

std::vector<PageAddress> corrected_pages(const fs::path& folder) {
  const fs::path root = folder / kCorrectionsFolder;
  if (!fs::is_directory(root)) return {};
  std::vector<PageAddress> pages;
  for (const fs::path& file : list_files(root)) {
    const PageName name = split_page(file.stem());
    if (file.extension() == ".json" && name.page)
      pages.push_back({folder, file.lexically_relative(root).replace_filename(name.document), *name.page});
  }
  return pages;
}

}  // namespace redseal::training
