#include <isa-l/igzip_lib.h>

#include <bit>
#include <functional>
#include <memory>

#include "io/byte_order.hpp"
#include "io/codecs.hpp"
#include "io/png.hpp"
#include "io/png/chunks.hpp"
#include "redseal/error.hpp"

// libpng would write these four chunks too, but through zlib, which takes longer than finding the seals.

namespace redseal::io {
namespace {

constexpr std::size_t kPieceBytes = 1 << 16;

enum Filter : std::uint8_t { kNoFilter = 0, kUpFilter = 2 };

/// Compresses to a zlib stream, which it hands on in pieces.
class Deflater {
 public:
  explicit Deflater(std::function<void(ByteView)> sink) : sink_(std::move(sink)) {
    isal_deflate_init(stream_.get());
    stream_->gzip_flag = IGZIP_ZLIB;
    stream_->level = 1;
    stream_->level_buf = workspace_.data();
    stream_->level_buf_size = workspace_.size();
  }

  void add(ByteView bytes, bool last) {
    stream_->next_in = const_cast<std::uint8_t*>(bytes.data());
    stream_->avail_in = bytes.size();
    stream_->end_of_stream = last ? 1 : 0;
    while (last ? stream_->internal_state.state != ZSTATE_END : stream_->avail_in > 0) {
      stream_->next_out = piece_.data();
      stream_->avail_out = piece_.size();
      if (isal_deflate(stream_.get()) != COMP_OK) throw Error("cannot compress a PNG");
      if (stream_->avail_out < piece_.size()) sink_(ByteView(piece_).first(piece_.size() - stream_->avail_out));
    }
  }

 private:
  std::function<void(ByteView)> sink_;
  std::unique_ptr<isal_zstream> stream_ = std::make_unique<isal_zstream>();
  Bytes workspace_ = Bytes(ISAL_DEF_LVL1_DEFAULT);
  Bytes piece_ = Bytes(kPieceBytes);
};

void append_header(Bytes& file, const Raster& raster) {
  Bytes header;
  append_big_endian(header, raster.samples.cols);
  append_big_endian(header, raster.samples.rows);
  header.push_back(8 * raster.samples.elemSize1());
  header.push_back((raster.space == Space::rgb ? 2 : 0) | (raster.alpha != Alpha::none ? 4 : 0));
  append_big_endian(header, 0, 3);  // Deflate, adaptive filters, not interlaced.
  append(file, as_bytes(kPngSignature));
  append_chunk(file, "IHDR", header);
}

void append_tags(Bytes& file, const Tags& tags) {
  if (!tags.icc.empty()) {
    Bytes profile = {'I', 'C', 'C', 0, 0};
    Deflater([&](ByteView piece) { append(profile, piece); }).add(tags.icc, true);
    append_chunk(file, "iCCP", profile);
  }
  if (tags.dpi) {
    Bytes density;
    append_big_endian(density, cvRound(tags.dpi->width * kInchesPerMetre));
    append_big_endian(density, cvRound(tags.dpi->height * kInchesPerMetre));
    density.push_back(1);  // Per metre.
    append_chunk(file, "pHYs", density);
  }
}

void append_row(Bytes& rows, const cv::Mat& samples, int y, Filter filter) {
  const std::size_t length = samples.cols * samples.elemSize();
  if (y == 0) filter = kNoFilter;
  rows.push_back(filter);
  append(rows, {samples.ptr(y), length});
  std::uint8_t* row = &rows[rows.size() - length];
  if (filter == kUpFilter) std::transform(row, row + length, samples.ptr(y - 1), row, std::minus());
  if (samples.depth() == CV_16U && std::endian::native == std::endian::little) {
    for (std::size_t i = 0; i < length; i += 2) std::swap(row[i], row[i + 1]);
  }
}

Bytes encode_filtered(const Raster& raster, Filter filter) {
  Bytes file;
  append_header(file, raster);
  append_tags(file, raster.tags);
  Deflater deflater([&](ByteView piece) { append_chunk(file, "IDAT", piece); });
  Bytes rows;
  for (int y = 0; y < raster.samples.rows; ++y) {
    append_row(rows, raster.samples, y, filter);
    const bool last = y + 1 == raster.samples.rows;
    if (rows.size() < kPieceBytes && !last) continue;
    deflater.add(rows, last);
    rows.clear();
  }
  append_chunk(file, "IEND", {});
  return file;
}

}  // namespace

Bytes encode_png(Raster raster) { return encode_filtered(straight_alpha(without_cmyk(std::move(raster))), kUpFilter); }

// Cut-outs and masks are mostly runs of one value, which a filter would only break up.
Bytes encode_png(const cv::Mat& image, std::optional<double> dpi) {
  CV_Assert(!image.empty());
  return encode_filtered(raster_from_mat(image, dpi), image.channels() == 3 ? kUpFilter : kNoFilter);
}

}  // namespace redseal::io
