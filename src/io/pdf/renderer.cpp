#include "io/pdf/renderer.hpp"

#include <poppler.h>

#include <algorithm>
#include <mutex>
#include <opencv2/imgproc.hpp>

#include "io/damage.hpp"
#include "io/raster/pooled_mat.hpp"
#include "io/shared_library.hpp"

// GLib and cairo come with Poppler.
#define POPPLER(function) REDSEAL_LOADED(poppler, function)

namespace redseal::io::pdf {
namespace {

constexpr int kLongestTile = 32000;  // cairo's limit is 32767.

const SharedLibrary& poppler() {
  static const SharedLibrary library("libpoppler-glib.so.8");
  return library;
}

/// Poppler's documents share a FreeType instance and a log, so one thread uses it at a time.
std::mutex poppler_mutex;

/// Poppler draws what it can of a damaged image, and only logs the rest. This listens while it lives.
class DamageLog {
 public:
  DamageLog() : handler_(POPPLER(g_log_set_handler)(kDomain, G_LOG_LEVEL_MASK, hear, this)) {}
  DamageLog(const DamageLog&) = delete;
  DamageLog& operator=(const DamageLog&) = delete;
  ~DamageLog() { POPPLER(g_log_remove_handler)(kDomain, handler_); }

  void check() const {
    if (!codec_.empty()) fail_damaged(Format::pdf, fmt::format("a {} image cannot be decoded", codec_));
  }

 private:
  static constexpr const char* kDomain = "Poppler";

  static void hear(const char* /*domain*/, GLogLevelFlags /*level*/, const char* message, void* log) {
    const auto says = [&](const char* words) {
      return std::string_view(message).find(words) != std::string_view::npos;
    };
    std::string_view& codec = static_cast<DamageLog*>(log)->codec_;
    if (says("EOFB") || says("RTC")) return;  // Only the mark after the last row is wrong.
    if (says("JBIG2")) codec = "JBIG2";
    if (says("CCITTFax")) codec = "CCITT";
    if (says("JPX Stream.")) codec = "JPEG 2000";
  }

  std::string_view codec_;
  guint handler_;
};

/// cairo holds on to the last 256 fonts it used, and so to their files: 100 MB in a long document. Nothing empties that
/// cache safely, so empty fonts push them out.
void release_fonts() {
  constexpr int kHeldFonts = 256;
  cairo_font_face_t* face = POPPLER(cairo_user_font_face_create)();
  cairo_font_options_t* options = POPPLER(cairo_font_options_create)();
  for (int size = 1; size <= kHeldFonts; ++size) {
    const cairo_matrix_t scale{1.0 * size, 0, 0, 1, 0, 0};
    POPPLER(cairo_scaled_font_destroy)(POPPLER(cairo_scaled_font_create)(face, &scale, &scale, options));
  }
  POPPLER(cairo_font_options_destroy)(options);
  POPPLER(cairo_font_face_destroy)(face);
}

}  // namespace

struct Renderer::Handles {
  PopplerDocument* document = nullptr;
  PopplerPage* page = nullptr;

  ~Handles() {
    const std::scoped_lock lock(poppler_mutex);
    if (page != nullptr) POPPLER(g_object_unref)(page);
    if (document != nullptr) POPPLER(g_object_unref)(document);
  }
};

Renderer::Renderer(std::string pdf, cv::Size size)
    : pdf_(std::move(pdf)), size_(size), handles_(std::make_unique<Handles>()) {
  const std::scoped_lock lock(poppler_mutex);
  release_fonts();
  GBytes* bytes = POPPLER(g_bytes_new_static)(pdf_.data(), pdf_.size());
  handles_->document = POPPLER(poppler_document_new_from_bytes)(bytes, nullptr, nullptr);
  POPPLER(g_bytes_unref)(bytes);
  if (handles_->document != nullptr) handles_->page = POPPLER(poppler_document_get_page)(handles_->document, 0);
  if (handles_->page == nullptr) fail_damaged(Format::pdf, "the page cannot be drawn");
}

Renderer::~Renderer() = default;

cv::Mat Renderer::draw(cv::Rect area, int reduction, Ground ground) const {
  cv::Mat pixels = pooled_mat(area.size() / reduction, CV_8UC4);
  std::fill_n(pixels.data, pixels.total() * pixels.elemSize(), ground == Ground::white ? 255 : 0);
  for (int y = 0; y < pixels.rows; y += kLongestTile) {
    for (int x = 0; x < pixels.cols; x += kLongestTile) {
      const cv::Rect tile = cv::Rect(x, y, kLongestTile, kLongestTile) & cv::Rect({}, pixels.size());
      draw_tile(pixels(tile), cv::Point2d(area.tl()) / reduction + cv::Point2d(x, y), reduction);
    }
  }
  return pixels;
}

void Renderer::draw_tile(const cv::Mat& tile, cv::Point2d corner, int reduction) const {
  const std::scoped_lock lock(poppler_mutex);
  const DamageLog log;
  cv::Size2d points;
  POPPLER(poppler_page_get_size)(handles_->page, &points.width, &points.height);
  cairo_surface_t* surface = POPPLER(cairo_image_surface_create_for_data)(tile.data, CAIRO_FORMAT_ARGB32, tile.cols,
                                                                          tile.rows, static_cast<int>(tile.step));
  cairo_t* canvas = POPPLER(cairo_create)(surface);
  POPPLER(cairo_translate)(canvas, -corner.x, -corner.y);
  POPPLER(cairo_scale)(canvas, size_.width / points.width / reduction, size_.height / points.height / reduction);
  POPPLER(poppler_page_render)(handles_->page, canvas);
  const cairo_status_t status = POPPLER(cairo_status)(canvas);
  POPPLER(cairo_destroy)(canvas);
  POPPLER(cairo_surface_destroy)(surface);
  // After an error, cairo draws nothing more.
  if (status != CAIRO_STATUS_SUCCESS)
    throw Error(fmt::format("the page cannot be drawn: {}", POPPLER(cairo_status_to_string)(status)));
  log.check();
}

cv::Mat without_alpha(const cv::Mat& drawn) {
  cv::Mat bgr;
  cv::cvtColor(drawn, bgr, cv::COLOR_BGRA2BGR);
  return bgr;
}

}  // namespace redseal::io::pdf
