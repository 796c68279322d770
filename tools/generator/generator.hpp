#pragma once

#include <cstdint>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <vector>

#include "redseal/seal.hpp"

/// Draws annotated pages for training and tests. Lengths are millimetres and colours are blue, green, red.
///
///     Sheet any = generate(7);
///     Sheet mine = render({.layout = Layout::letter,
///                          .clutter = {{Clutter::header, {10, 5, 130, 25}}},
///                          .stamps = {{.design = Design::invoice, .centre = {90, 70}, .angle = 20}}});
namespace redseal::generator {

enum class Design {
  company,      ///< Round: ring text around a star or an emblem.
  double_ring,  ///< Round: Latin text between two rings.
  hanko,        ///< Round, sometimes oval: a few Chinese or Korean characters that fill the ring.
  invoice,      ///< Oval: ring text around a number.
  square,       ///< Seal script in a square frame.
  tablet,       ///< Seal script in an upright rectangle.
  intaglio,     ///< Seal script left white in a solid square.
  office,       ///< Rows of type in a frame.
  flower,
  gourd,
  dater,     ///< Round or oval: a date between two rules.
  souvenir,  ///< Round: a picture or a crest inside ring text.
  arched,    ///< A Taiwanese invoice stamp: rows of type under an arched top.
  polygon,   ///< An inspector's triangle, diamond, hexagon or octagon.
};

/// One seal pressed on the page.
struct Stamp {
  Design design = Design::company;
  cv::Point2d centre{75, 55};
  double size = 40;            ///< Its longer side.
  double angle = 0;            ///< Degrees clockwise.
  double squash = 1;           ///< Scales its height on the page, as a slanted camera does.
  cv::Vec3b ink{60, 50, 216};  ///< At full strength on white.
  double strength = 1;         ///< 0.25 is barely visible.
  double wear = 0.2;           ///< 0 is a crisp electronic seal; at 1 it is grainy and whole parts are missing.
  std::uint64_t seed = 1;      ///< Chooses the wording, the proportions and where it is worn.
  double overhang = 0;         ///< The share of its width, on the right, that landed on another sheet.
};

/// Things that are not seals.
enum class Clutter {
  header,
  rule,
  emblem,
  logo,
  border,
  grid,
  filled_cells,
  flow_chart,
  banner,
  paragraph,
  character,
  serial_number,
  pen_loop,
  pen_ticks,
  handwriting,
  signature,
  highlighter,
  fingerprint,
  photograph,
  chart,
  barcode,
  watermark,
  brush,  ///< A column of thick calligraphy.
  icons,
  flag,
  rosette,
  entry_boxes,
  stain,
};

struct Item {
  Clutter kind = Clutter::header;
  cv::Rect2d area{10, 5, 130, 25};
  cv::Vec3b colour{45, 40, 215};
  std::uint64_t seed = 1;
};

/// What is printed on the paper.
enum class Layout {
  blank,
  english,  ///< Even lines of plain English, for measuring OCR.
  letter,
  table,
  invoice,
  certificate,
  receipt,
  notebook,
  calligraphy,
  painting,
};

/// What a scanner or a camera does to the page. The defaults do nothing.
struct Capture {
  cv::Vec3d light{1, 1, 1};  ///< Multiplies each channel.
  double shadow = 0;         ///< The share of the light that the darkest part loses.
  double slant = 0;          ///< Corners move by up to this share of the page, which moves the seals too.
  double desk = 0;           ///< The share of each side that shows what the paper lies on.
  double blur = 0;           ///< Sigma in pixels.
  double fringe = 0;         ///< Pixels between the colour planes.
  double noise = 0;          ///< Sigma in grey levels.
  int jpeg_quality = 0;      ///< 0 leaves the page uncompressed.
};

struct Scene {
  std::uint64_t seed = 1;  ///< Chooses the printed text, the paper's texture, the shadows and the noise.
  cv::Size2d size{150, 110};
  double dpi = 150;
  cv::Vec3b paper{255, 255, 255};
  double texture = 0;  ///< From 0 to 1: stains, fibres and security patterns.
  Layout layout = Layout::blank;
  std::vector<Item> clutter{};
  std::vector<Stamp> decoys{};  ///< Drawn like seals but not labelled: pre-printed marks, stamps in other inks.
  std::vector<Stamp> stamps{};
  Capture capture{};
};

struct TrueSeal {
  cv::Rect box;  ///< Tight around the ink on the page.
  Shape shape = Shape::other;
  std::vector<cv::Point2f> outline;  ///< Of the whole seal in pixels, also beyond the page.
  bool partial = false;              ///< Cut by the edge of a sheet or of the picture.
  bool sliver = false;               ///< Under a third of it shows, so it counts neither way.
  cv::Mat on_white;                  ///< BGR, of the box's size.
};

struct Word {
  std::string text;
  cv::Rect box;
};

struct Sheet {
  cv::Mat image;     ///< BGR.
  cv::Mat unsealed;  ///< The same page with the same noise, never sealed and never compressed.
  cv::Mat mask;      ///< 255 on the ink of the seals.
  double dpi = 0;
  std::vector<TrueSeal> seals;  ///< In the order of the scene's stamps, without those that left no ink.
  std::vector<Word> words;      ///< Of the layout's English running text, in reading order.
};

enum class Kind {
  mixed,       ///< All of the next five.
  office,      ///< Sealed letters, tables, invoices, certificates and receipts.
  crop,        ///< One seal fills the picture.
  shrine,      ///< Large stamps under brush strokes.
  scroll,      ///< Dozens of small seals on tan paper.
  clutter,     ///< No seal, and much else in the colours of seals.
  form,        ///< Always the same form, with one real seal and a pre-printed mark that looks like another.
  green_form,  ///< Always the same form, with one seal in green ink.
  prose,       ///< A clean scan at 300 dpi of English text with one seal on it, for measuring OCR.
};

struct Options {
  Kind kind = Kind::mixed;
  std::optional<double> dpi{};  ///< Without it, pages have one or two megapixels.
};

/// The same arguments give the same result. All three are safe to call from several threads.
Scene random_scene(std::uint64_t seed, const Options& options = {});
Sheet render(const Scene& scene);
inline Sheet generate(std::uint64_t seed, const Options& options = {}) { return render(random_scene(seed, options)); }

}  // namespace redseal::generator
