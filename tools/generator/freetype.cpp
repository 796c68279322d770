#include "generator/freetype.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <filesystem>
#include <map>

#include "redseal/error.hpp"

namespace redseal::generator {
namespace {

/// In the order of `Font`.
constexpr const char* kFontFiles[] = {"opentype/noto/NotoSerifCJK-Regular.ttc",
                                      "opentype/noto/NotoSerifCJK-Bold.ttc",
                                      "opentype/noto/NotoSansCJK-Regular.ttc",
                                      "opentype/noto/NotoSansCJK-Bold.ttc",
                                      "truetype/lxgw-wenkai/LXGWWenKai-Regular.ttf",
                                      "truetype/lxgw-wenkai/LXGWWenKai-Bold.ttf",
                                      "truetype/dejavu/DejaVuSans.ttf",
                                      "truetype/dejavu/DejaVuSans-Bold.ttf",
                                      "truetype/dejavu/DejaVuSerif-Bold.ttf",
                                      "truetype/dejavu/DejaVuSansMono.ttf"};
constexpr int kSimplifiedChineseFace = 2;
constexpr double kBaseline = 0.38;
constexpr double kFlatSegment = 0.05;
constexpr double kSubpixels = 64;
/// FreeType fails when a shape's edges cross more than about 600 pixels of one row.
constexpr int kStripWidth = 512;

/// A FreeType library serves one thread.
struct FreeType {
  FreeType() {
    if (FT_Init_FreeType(&library) != 0) throw Error("cannot start FreeType");
  }
  FreeType(const FreeType&) = delete;
  ~FreeType() { FT_Done_FreeType(library); }

  FT_Face face(Font font) {
    FT_Face& loaded = faces[font];
    if (loaded != nullptr) return loaded;
    const auto file = std::filesystem::path(REDSEAL_FONT_DIR) / kFontFiles[static_cast<int>(font)];
    if (FT_New_Face(library, file.c_str(), file.extension() == ".ttc" ? kSimplifiedChineseFace : 0, &loaded) != 0) {
      throw Error("cannot read the font " + file.string());
    }
    return loaded;
  }

  FT_Library library = nullptr;
  std::map<Font, FT_Face> faces;
  std::map<std::pair<Font, char32_t>, Glyph> glyphs;
};

FreeType& freetype() {
  thread_local FreeType instance;
  return instance;
}

/// Turns a glyph's Bézier curves into short lines.
struct Flattener {
  Point to_ems(const FT_Vector* point) const { return {point->x / em, kBaseline - point->y / em}; }

  template <class... Controls>
  static int add(Controls... controls, void* user) {
    auto& self = *static_cast<Flattener*>(user);
    Curve& contour = self.contours.back();
    const Curve hull{contour.back(), self.to_ems(controls)...};
    const int steps = hull.size() == 2 ? 1 : std::min(6, 1 + cvFloor(cv::norm(hull.back() - hull[0]) / kFlatSegment));
    for (int step = 1; step <= steps; ++step) {
      Curve points = hull;
      for (std::size_t left = hull.size() - 1; left > 0; --left) {
        for (std::size_t i = 0; i < left; ++i) points[i] += (points[i + 1] - points[i]) * (1.0 * step / steps);
      }
      contour.push_back(points[0]);
    }
    return 0;
  }

  static int start(const FT_Vector* point, void* user) {
    auto& self = *static_cast<Flattener*>(user);
    self.contours.push_back({self.to_ems(point)});
    return 0;
  }

  double em;
  std::vector<Curve> contours{};
};

Glyph load(FT_Face face, char32_t character) {
  if (FT_Load_Char(face, character, FT_LOAD_NO_SCALE) != 0) throw Error("a font has a damaged glyph");
  using Control = const FT_Vector*;
  const FT_Outline_Funcs steps{Flattener::start,
                               Flattener::add<Control>,
                               Flattener::add<Control, Control>,
                               Flattener::add<Control, Control, Control>,
                               0,
                               0};
  Flattener flat{static_cast<double>(face->units_per_EM)};
  FT_Outline_Decompose(&face->glyph->outline, &steps, &flat);
  const FT_Glyph_Metrics& size = face->glyph->metrics;
  return {flat.contours,
          {size.horiBearingX / flat.em, kBaseline - size.horiBearingY / flat.em, size.width / flat.em,
           size.height / flat.em},
          size.horiAdvance / flat.em};
}

struct Target {
  cv::Mat& image;
  Paint paint;
};

void paint_spans(int y, int count, const FT_Span* spans, void* user) {
  const auto& [image, paint] = *static_cast<Target*>(user);
  const int channels = image.channels();
  for (const FT_Span& span : std::span(spans, count)) {
    uchar* pixel = image.ptr(y, span.x);
    for (int i = 0; i < span.len; ++i) {
      for (int channel = 0; channel < channels; ++channel, ++pixel) {
        const int painted = paint.opaque ? paint.colour[channel] : *pixel * paint.colour[channel] / 255;
        *pixel = (painted * span.coverage + *pixel * (255 - span.coverage) + 127) / 255;
      }
    }
  }
}

}  // namespace

const Glyph& glyph(Font font, char32_t character) {
  FreeType& fonts = freetype();
  const auto found = fonts.glyphs.find({font, character});
  if (found != fonts.glyphs.end()) return found->second;
  return fonts.glyphs[{font, character}] = load(fonts.face(font), character);
}

void rasterise(std::span<const Curve> contours, const cv::Matx33d& to_pixels, const Paint& paint, cv::Mat image) {
  thread_local std::vector<FT_Vector> points;
  points.clear();
  std::vector<std::remove_pointer_t<decltype(FT_Outline::contours)>> ends;
  for (const Curve& contour : contours) {
    for (const Point& point : contour) {
      const Point subpixel = project(to_pixels, point) * kSubpixels;
      points.push_back({cvRound(subpixel.x), cvRound(subpixel.y)});
    }
    ends.push_back(points.size() - 1);
  }
  std::vector<std::remove_pointer_t<decltype(FT_Outline::tags)>> tags(points.size(), FT_CURVE_TAG_ON);
  FT_Outline outline{};
  outline.n_contours = ends.size();
  outline.n_points = points.size();
  outline.points = points.data();
  outline.tags = tags.data();
  outline.contours = ends.data();

  Target target{image, paint};
  FT_Raster_Params raster{};
  raster.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP;
  raster.gray_spans = paint_spans;
  raster.user = &target;
  FT_BBox reach;
  FT_Outline_Get_CBox(&outline, &reach);
  const cv::Rect box =
      cv::Rect(cv::Point(reach.xMin >> 6, reach.yMin >> 6), cv::Point((reach.xMax >> 6) + 1, (reach.yMax >> 6) + 1)) &
      cv::Rect({}, image.size());
  for (int x = box.x; x < box.br().x; x += kStripWidth) {
    raster.clip_box = {x, box.y, std::min(x + kStripWidth, box.br().x), box.br().y};
    if (FT_Outline_Render(freetype().library, &outline, &raster) != 0) throw Error("a shape is too large to draw");
  }
}

}  // namespace redseal::generator
