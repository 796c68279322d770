#include <webp/demux.h>

#include "io/byte_order.hpp"
#include "io/damage.hpp"
#include "io/document.hpp"
#include "io/raster/pooled_mat.hpp"
#include "io/shared_library.hpp"
#include "io/vips/vips.hpp"

// libvips reads WebP too, but holds the page several times over.
#define LIBWEBP(function) REDSEAL_LOADED(libwebp, function)

namespace redseal::io {
namespace {

constexpr std::size_t kChunkHead = 8;  ///< A type, then a length.
constexpr std::size_t kFileHead = 12;
constexpr std::size_t kFrameHead = 16;

std::size_t chunk_end(ByteView file, std::size_t start) {
  return start + kChunkHead + little_endian(file.subspan(start + 4, 4));
}

/// The reader of the container, which brings the decoder with it.
const SharedLibrary& libwebp() {
  static const SharedLibrary library("libwebpdemux.so.2");
  return library;
}

ByteView find_chunk(const WebPDemuxer* container, const char* type) {
  WebPChunkIterator found{};
  LIBWEBP(WebPDemuxGetChunk)(container, type, 1, &found);
  return {found.chunk.bytes, found.chunk.size};
}

void decode_frame(const WebPIterator& frame, const cv::Mat& target) {
  const auto decode_into = target.channels() == 4 ? LIBWEBP(WebPDecodeRGBAInto) : LIBWEBP(WebPDecodeRGBInto);
  if (decode_into(frame.fragment.bytes, frame.fragment.size, target.data, target.dataend - target.data,
                  static_cast<int>(target.step)) == nullptr) {
    fail_damaged(Format::webp, "its pixels cannot be decoded");
  }
}

}  // namespace

Raster decode_webp(ByteView file, const ReadOptions& options) {
  check_length(file, static_cast<double>(chunk_end(file, 0)));
  const WebPData data{file.data(), file.size()};
  const auto container =
      holding(LIBWEBP(WebPDemuxInternal)(&data, 0, nullptr, WEBP_DEMUX_ABI_VERSION), LIBWEBP(WebPDemuxDelete));
  WebPIterator frame{};
  if (!container || LIBWEBP(WebPDemuxGetFrame)(container.get(), 1, &frame) == 0) {
    fail_damaged(Format::webp, "its chunks make no image");
  }
  const auto feature = [&](WebPFormatFeature name) {
    return static_cast<int>(LIBWEBP(WebPDemuxGetI)(container.get(), name));
  };
  const cv::Size canvas(feature(WEBP_FF_CANVAS_WIDTH), feature(WEBP_FF_CANVAS_HEIGHT));
  check_page_size(canvas.width, canvas.height, options);

  // The first frame of an animation may leave part of the canvas clear.
  const cv::Rect area(frame.x_offset, frame.y_offset, frame.width, frame.height);
  const bool partial = area.size() != canvas;
  Raster raster;
  raster.alpha = partial || frame.has_alpha != 0 ? Alpha::straight : Alpha::none;
  raster.samples = pooled_mat(canvas, raster.alpha == Alpha::none ? CV_8UC3 : CV_8UC4);
  if (partial) raster.samples = cv::Scalar();
  decode_frame(frame, raster.samples(area));
  raster.tags = read_exif(find_chunk(container.get(), "EXIF"));
  const ByteView icc = find_chunk(container.get(), "ICCP");
  raster.tags.icc.assign(icc.begin(), icc.end());
  return raster;
}

Loss webp_loss(ByteView file) {
  for (std::size_t start = kFileHead; start + kChunkHead <= file.size();) {
    const std::string_view type = as_text(file.subspan(start, 4));
    if (type == "VP8 ") return Loss::invisible;
    if (type == "VP8L") break;
    start = type == "ANMF" ? start + kChunkHead + kFrameHead : cv::alignSize(chunk_end(file, start), 2);
  }
  return Loss::none;
}

Bytes encode_webp(Raster raster, Loss loss) { return vips_encode(Format::webp, plain_rgb(std::move(raster)), loss); }

}  // namespace redseal::io
