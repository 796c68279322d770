#include "io/pdf/clean/retouch.hpp"

#include <opencv2/imgproc.hpp>

#include "io/pdf/clean/new_image.hpp"
#include "io/pdf/image_format.hpp"
#include "io/pdf/renderer.hpp"
#include "io/pdf/snapshot.hpp"

namespace redseal::io::pdf {
namespace {

// The share of a seal's ink that an image must hold. A layered scan may have any part of it in any layer, but what
// lies under a seal that was an object of its own is print in the same colour, unless it is much.
constexpr double kLeastShare = 0.005;
constexpr double kLeastShareUnderObject = 0.3;
constexpr double kWholeObject = 0.95;
constexpr int kLeastLight = 200;  // An overlay darker than this hides the image.
constexpr int kHalf = 128;

cv::Mat darkest_channel(const cv::Mat& bgr) {
  cv::Mat planes[3];
  cv::split(bgr, planes);
  return cv::min(cv::min(planes[0], planes[1]), planes[2]);
}

/// What the page shows in an imprint's window, as a patch on an image's own pixels.
Patch to_image(const Patch& on_page, const Mark& image, const Layout& layout) {
  const cv::Size2d size = image.pixels;
  const QPDFMatrix to_page =
      layout.to_pixels() * image.matrix * QPDFMatrix(1 / size.width, 0, 0, -1 / size.height, 0, 1);
  const cv::Rect2d reach = transformed(inverse(to_page), on_page.area) & cv::Rect2d({}, size);
  Patch patch;
  patch.area =
      cv::Rect(cv::Point(cvFloor(reach.x), cvFloor(reach.y)), cv::Point(cvCeil(reach.br().x), cvCeil(reach.br().y))) &
      cv::Rect({}, image.pixels);
  if (patch.area.empty()) return {};
  // OpenCV counts from the centres of pixels.
  const QPDFMatrix m = QPDFMatrix(1, 0, 0, 1, -on_page.area.x - 0.5, -on_page.area.y - 0.5) * to_page *
                       QPDFMatrix(1, 0, 0, 1, patch.area.x + 0.5, patch.area.y + 0.5);
  const cv::Matx23d map(m.a, m.c, m.e, m.b, m.d, m.f);
  const int flags = cv::INTER_LINEAR | cv::WARP_INVERSE_MAP;
  // One of the image's pixels spreads over its neighbours on the page.
  const int spread = cvCeil(std::min<double>(std::hypot(m.a, m.b), on_page.area.width));
  cv::warpAffine(on_page.pixels, patch.pixels, map, patch.area.size(), flags, cv::BORDER_REPLICATE);
  cv::warpAffine(widened(on_page.changed, spread), patch.changed, map, patch.area.size(), flags);
  return patch;
}

/// The unsealed page less what is drawn over the image, which must not be printed into it.
Patch layer_patch(const Imprint& imprint, const cv::Mat& alone, const cv::Mat& above) {
  const cv::Mat covered = widened(darkest_channel(above) < kLeastLight, 1);
  const cv::Mat bare = (darkest_channel(imprint.unsealed) >= kHalf) & ~covered;
  const cv::Mat paper =
      bare & (darkest_channel(imprint.unsealed) >= cv::mean(darkest_channel(imprint.unsealed), bare)[0] - 1);
  Patch patch{imprint.window, imprint.unsealed.clone(), imprint.changed.clone()};
  alone.copyTo(patch.pixels, covered);
  const cv::Mat hidden_ink = covered & imprint.with_hue(alone) & widened(imprint.changed, 2);
  patch.pixels.setTo(cv::countNonZero(paper) > 0 ? cv::mean(imprint.unsealed, paper) : cv::Scalar::all(255),
                     hidden_ink);
  patch.changed |= hidden_ink;
  return patch;
}

/// Where the mask has the seal's shape, the ink becomes clear. In an opaque part it becomes paper.
void retouch_masked(cv::Mat bgra, const Patch& patch, const Imprint& imprint, bool stencil) {
  cv::Mat alpha;
  cv::extractChannel(bgra, alpha, 3);
  const bool clear_ground = cv::mean(alpha, patch.changed == 0)[0] < kHalf;
  for (int y = 0; y < bgra.rows; ++y) {
    for (int x = 0; x < bgra.cols; ++x) {
      if (patch.changed.at<uchar>(y, x) == 0) continue;
      auto& pixel = bgra.at<cv::Vec4b>(y, x);
      const auto& wanted = patch.pixels.at<cv::Vec3b>(y, x);
      const cv::Vec3b own(pixel.val);
      const bool print = std::max({wanted[0], wanted[1], wanted[2]}) < kHalf;
      const bool light = std::min({own[0], own[1], own[2]}) >= kLeastLight;
      if (stencil || (clear_ground && !print && (light || imprint.has_hue(own)))) {
        pixel[3] = 0;
      } else if (!clear_ground || imprint.has_hue(own)) {
        pixel = {wanted[0], wanted[1], wanted[2], pixel[3]};
      }
    }
  }
}

class Retoucher {
 public:
  Retoucher(const Drawing& drawing, const Layout& layout) : drawing_(drawing), layout_(layout) {}

  /// `least_shares` go with `imprints`.
  std::optional<NewImage> retouch(std::size_t index, std::span<Imprint> imprints,
                                  std::span<const double> least_shares) const {
    const Mark& mark = drawing_.marks[index];
    const auto reaches = [&](const Imprint& imprint) {
      return !(mark.bounds & layout_.to_user_space(imprint.area)).empty();
    };
    cv::Rect zone;
    for (const Imprint& imprint : imprints) {
      if (reaches(imprint)) zone |= imprint.window;
    }
    if (zone.empty()) return {};

    const cv::Mat alone = draw(Edits::keeping_only(drawing_, {&index, 1}), zone);
    cv::Mat above;
    std::vector<Patch> patches;
    std::vector<const Imprint*> held;
    for (std::size_t seal = 0; seal < imprints.size(); ++seal) {
      Imprint& imprint = imprints[seal];
      if (!reaches(imprint)) continue;
      const cv::Rect window = imprint.window - zone.tl();
      const cv::Mat ink = imprint.ink_in(alone(window));
      if (imprint.share(ink) < least_shares[seal]) continue;
      if (above.empty()) above = draw(keeping_later(index), zone);
      Patch patch = to_image(layer_patch(imprint, alone(window), above(window)), mark, layout_);
      if (patch.area.empty()) continue;
      imprint.explained |= widened(ink, 1);
      patches.push_back(std::move(patch));
      held.push_back(&imprint);
    }
    if (patches.empty()) return {};
    if (!is_masked(mark.object)) return patched_image(mark.object, Orientation::upright, patches);

    cv::Mat bgra;
    const Renderer image(snapshot(mark.object, mark.pixels), mark.pixels);
    cv::cvtColor(image.draw({{}, mark.pixels}, 1, Ground::clear), bgra, cv::COLOR_mRGBA2RGBA);
    for (std::size_t seal = 0; seal < patches.size(); ++seal) {
      retouch_masked(bgra(patches[seal].area), patches[seal], *held[seal], is_stencil(mark.object));
    }
    return masked_image(mark.object, bgra);
  }

 private:
  cv::Mat draw(const Edits& edits, cv::Rect zone) const {
    return without_alpha(Renderer(snapshot(drawing_, edits, layout_), layout_.size).draw(zone));
  }

  Edits keeping_later(std::size_t index) const {
    Edits edits(drawing_);
    for (std::size_t earlier = 0; earlier <= index; ++earlier) {
      if (drawing_.marks[earlier].is_leaf()) edits.remove(earlier);
    }
    return edits;
  }

  const Drawing& drawing_;
  const Layout& layout_;
};

}  // namespace

void retouch_images(const Drawing& drawing, const Layout& layout, std::span<Imprint> imprints, Edits& edits) {
  bool layered = false;
  for (std::size_t index = 0; index < drawing.marks.size(); ++index) {
    layered = layered || (edits.removes(index) && is_stencil(drawing.marks[index].object));
  }
  std::vector<double> least_shares;
  for (const Imprint& imprint : imprints) {
    least_shares.push_back(layered || imprint.share(imprint.explained) < kWholeObject ? kLeastShare
                                                                                      : kLeastShareUnderObject);
  }
  const Retoucher retoucher(drawing, layout);
  for (std::size_t index = 0; index < drawing.marks.size(); ++index) {
    const Mark& mark = drawing.marks[index];
    if (mark.kind != Kind::image || !mark.object.isInitialized() || mark.pixels.empty() || edits.removes(index))
      continue;
    if (std::optional<NewImage> image = retoucher.retouch(index, imprints, least_shares))
      edits.replace(index, std::move(*image));
  }
}

}  // namespace redseal::io::pdf
