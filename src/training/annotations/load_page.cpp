#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

#include "io/document.hpp"
#include "training/annotations/ink_groups.hpp"
#include "training/annotations/masks.hpp"
#include "training/annotations/regions.hpp"
#include "training/annotations/sources.hpp"

namespace redseal::training {
namespace {

constexpr double kSameProportions = 0.01;
constexpr double kFilledShare = 0.9;  // Of its convex hull. Even a solid seal with white script covers less.
constexpr double kEvenInk = 12;       // Ink alone varies by fewer grey levels than ink with paper between it.

struct OpenPage {
  std::shared_ptr<const Page> page;
  bool scalable = false;  ///< A PDF page has no size in pixels, so it may be annotated at any.
  std::string name;

  void check(cv::Size annotated) const {
    const cv::Size size = page->size();
    const double stretch = annotated.aspectRatio() / size.aspectRatio();
    if (annotated == size || (scalable && std::abs(stretch - 1) < kSameProportions)) return;
    const bool turned = annotated == cv::Size(size.height, size.width);
    throw Error(fmt::format("made for an image of {} x {} pixels, but {} has {} x {}{}", annotated.width,
                            annotated.height, name, size.width, size.height, turned ? " when upright" : ""));
  }
};

OpenPage open_page(const PageSources& sources, const ReadOptions& options) {
  const bool embedded = sources.annotation && sources.annotation->file == sources.image;
  const auto document =
      embedded ? io::open_document(sources.annotation->embedded(), options) : io::open_document(sources.image, options);
  const bool pdf = document->format() == io::Format::pdf;
  const int count = document->page_count();
  if (pdf && count > 1 && !sources.page)
    throw Error(fmt::format("its annotation does not say which of the {} pages it is for", count));
  const int page = embedded ? 1 : sources.page.value_or(1);
  if (page < 1 || page > count)
    throw Error(fmt::format("page {} is annotated, but its pages are 1 to {}", page, count));
  return {document->page(page - 1), pdf, sources.image};
}

cv::Mat& pixels_of(Labels& labels, cv::Size size) {
  if (labels.pixels.empty()) labels.pixels = cv::Mat(size, CV_8UC1, cv::Scalar(kUnknown));
  return labels.pixels;
}

Region region_of(const Mark& mark, cv::Size drawn, cv::Size size) {
  std::vector<Region> parts;
  parts.reserve(mark.parts.size());
  for (const Part& part : mark.parts) parts.push_back(part(drawn));
  Region region = rescaled(unite(parts), drawn, size);
  region.shape = mark.shape;
  return region;
}

void add_annotation(Labels& labels, const Annotation& annotation, const OpenPage& open, const Classes& classes) {
  const cv::Size size = open.page->size();
  const cv::Size drawn = annotation.size.value_or(size);
  open.check(drawn);
  io::check_page_size(drawn.width, drawn.height, {});
  bool vague = false;  // A seal is marked, but not how far it reaches.
  for (const Mark& mark : annotation.marks) {
    const Role role = classes.role(mark.label);
    if (role == Role::other) continue;
    const Region region = region_of(mark, drawn, size);
    vague = vague || (role == Role::seal && (mark.stroke || region.box.empty()));
    if (region.box.empty()) continue;
    if (role == Role::ignored) {
      labels.ignored.push_back(region);
    } else if (mark.stroke) {
      paint(pixels_of(labels, size), region, role == Role::seal ? kInk : kNotInk);
    } else if (role == Role::seal) {
      labels.seals.push_back(convex(region));
    } else {
      labels.not_seals.push_back(region);
    }
  }
  using Rest = Labels::Rest;
  const bool boxed = !labels.seals.empty() || !labels.not_seals.empty();
  const Rest unchecked = boxed ? Rest::presumed : vague || !labels.pixels.empty() ? Rest::unknown : Rest::checked;
  labels.rest = annotation.checked ? Rest::checked : unchecked;
}

/// Masks made from polygons cover a seal's paper as well as its ink.
bool is_filled_outline(const Region& painted, const Page& page) {
  if (cv::countNonZero(painted.inside) < kFilledShare * cv::countNonZero(convex(painted).inside)) return false;
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(page.read(painted.box, 1), mean, deviation, painted.inside);
  return cv::norm(deviation, cv::NORM_INF) > kEvenInk;
}

void add_mask(Labels& labels, const cv::Mat& mask, const Page& page) {
  const cv::Mat ink = mask == kInk;
  const bool boxed = !labels.seals.empty();
  labels.pixels = mask;
  labels.rest = Labels::Rest::checked;
  for (const cv::Rect& box : boxed ? std::vector<cv::Rect>{} : group_ink(ink)) labels.seals.push_back({box, {}, {}});
  for (Region& seal : labels.seals) {
    const Region painted{seal.box, ink(seal.box).clone(), seal.shape};
    if (cv::countNonZero(painted.inside) == 0) {
      paint(labels.pixels, seal, kUnknown);
    } else if (is_filled_outline(painted, page)) {
      paint(labels.pixels, painted, kUnknown);
      if (!boxed) seal = painted;
    }
  }
  if (labels.seals.empty() || cv::countNonZero(labels.pixels == kInk) > 0) return;
  labels.pixels.release();  // The mask said no more than boxes do.
  labels.rest = Labels::Rest::presumed;
}

void add_scribbles(Labels& labels, const cv::Mat& scribbles) {
  if (!scribbles.empty()) scribbles.copyTo(pixels_of(labels, scribbles.size()), scribbles);
}

void add_corrections(Labels& labels, const Corrections& corrections) {
  const auto replace = [&](cv::Rect box, std::vector<Region>& into, PixelLabel beneath) {
    const auto is_same = [box](const Region& old) {
      return 2 * (old.box & box).area() >= std::max(old.box.area(), box.area());
    };
    const bool was_seal = std::erase_if(labels.seals, is_same) > 0;
    std::erase_if(labels.ignored, is_same);
    std::erase_if(labels.not_seals, is_same);
    into.push_back({box, {}, {}});
    // A mask that took this for the opposite is wrong here.
    if (!labels.pixels.empty() && was_seal == (beneath == kNotInk)) paint(labels.pixels, into.back(), beneath);
  };
  for (const cv::Rect& box : corrections.not_seals) replace(box, labels.not_seals, kNotInk);
  for (const cv::Rect& box : corrections.seals) replace(box, labels.seals, kUnknown);
  add_scribbles(labels, corrections.scribbles);
  if (corrections.checked) labels.rest = Labels::Rest::checked;
}

}  // namespace

LabelledPage load_page(const PageSources& sources, const Classes& classes, const ReadOptions& options) {
  const OpenPage open = in_file(sources.image, [&] { return open_page(sources, options); });
  const auto read_picture = [&](const std::filesystem::path& file, const auto& interpret) {
    return in_file(file, [&] {
      const io::MaskImage image = io::read_mask_image(io::read_file(file), options);
      open.check(image.pixels.size());
      cv::Mat pixels = interpret(image);
      if (pixels.size() != open.page->size())
        cv::resize(pixels, pixels, open.page->size(), 0, 0, cv::INTER_NEAREST_EXACT);
      return pixels;
    });
  };

  Labels labels;
  labels.rest = Labels::Rest::unknown;
  if (const auto& annotation = sources.annotation)
    in_file(annotation->file, [&] { add_annotation(labels, *annotation, open, classes); });
  if (!sources.mask.empty()) {
    const auto interpret = [&](const auto& image) { return mask_labels(image, *open.page, *sources.legend, classes); };
    add_mask(labels, read_picture(sources.mask, interpret), *open.page);
  }
  if (!sources.scribbles.empty()) {
    const cv::Mat scribbles =
        read_picture(sources.scribbles, [&](const auto& image) { return scribble_labels(image, classes); });
    if (labels.seals.empty() && cv::countNonZero(scribbles == kInk) > 0) labels.rest = Labels::Rest::unknown;
    add_scribbles(labels, scribbles);
  }
  for (const PageAddress& address : sources.corrections) {
    const Corrections corrections = read_corrections(address);
    if (corrections.page_size.empty()) continue;  // Undone since the folder was read.
    if (corrections.page_size != open.page->size())
      throw Error(fmt::format("{}: its size has changed since it was corrected in {}", open.name, kCorrectionsFolder));
    add_corrections(labels, corrections);
  }
  return {open.page, std::move(labels)};
}

}  // namespace redseal::training
