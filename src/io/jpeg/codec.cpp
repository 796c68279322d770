#include "io/jpeg/codec.hpp"

#include <jerror.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <string>

#include "io/damage.hpp"
#include "io/raster/pooled_mat.hpp"

// libjpeg's handlers must not return. They throw, which is safe because libjpeg frees all when it is destroyed.

namespace redseal::io {
namespace {

constexpr int kMostScans = 500;  ///< Each scan costs a pass over the image; encoders write about ten.
/// Cameras leave a few stray bytes after a scan. Many mean that decoding lost its place and finished early.
constexpr int kMostStrayBytes = 64;
constexpr int kExifMarker = JPEG_APP0 + 1;
constexpr int kProfileMarker = JPEG_APP0 + 2;
constexpr unsigned kLongestMarker = 0xffff;
constexpr std::size_t kFirstOutputBytes = 1 << 16;
enum DensityUnit { kPerInch = 1, kPerCentimetre = 2 };

template <class Codec>
Codec& owner(void* client_data) {
  return *static_cast<Codec*>(client_data);
}

std::string message_of(jpeg_error_mgr* errors) {
  jpeg_common_struct common{};
  common.err = errors;
  char text[JMSG_LENGTH_MAX];
  errors->format_message(&common, text);
  return text;
}

JBLOCKARRAY access_blocks(j_common_ptr /*codec*/, jvirt_barray_ptr blocks, JDIMENSION row, JDIMENSION /*rows*/,
                          boolean /*writable*/) {
  return &reinterpret_cast<Blocks*>(blocks)->rows[row];
}

}  // namespace

Blocks::Blocks(cv::Size size) : memory(pooled_mat(size, CV_16SC(DCTSIZE2))) {
  std::fill_n(memory.data, memory.total() * memory.elemSize(), 0);
  for (int y = 0; y < size.height; ++y) rows.push_back(memory.ptr<JBLOCK>(y));
}

JpegDecoder::JpegDecoder(ByteView jpeg, const JpegOverrides& overrides) : jpeg_decompress_struct{} {
  client_data = this;
  err = jpeg_std_error(&errors_);
  errors_.error_exit = [](j_common_ptr codec) { owner<JpegDecoder>(codec->client_data).fail(); };
  errors_.emit_message = [](j_common_ptr codec, int level) {
    if (level < 0) owner<JpegDecoder>(codec->client_data).on_warning();
  };
  try {
    read_header(jpeg);
    read_tags(overrides);
  } catch (...) {
    jpeg_destroy_decompress(this);
    throw;
  }
}

void JpegDecoder::read_header(ByteView jpeg) {
  jpeg_create_decompress(this);
  mem->request_virt_barray = [](j_common_ptr codec, int, boolean, JDIMENSION width, JDIMENSION height, JDIMENSION) {
    const cv::Size size(static_cast<int>(width), static_cast<int>(height));
    return reinterpret_cast<jvirt_barray_ptr>(&owner<JpegDecoder>(codec->client_data).blocks_.emplace_back(size));
  };
  mem->access_virt_barray = access_blocks;
  progress = &progress_;
  progress_.progress_monitor = [](j_common_ptr codec) {
    if (owner<JpegDecoder>(codec->client_data).input_scan_number > kMostScans) {
      fail_damaged(Format::jpeg, "it has too many scans");
    }
  };
  jpeg_mem_src(this, jpeg.data(), jpeg.size());
  jpeg_save_markers(this, kExifMarker, kLongestMarker);
  jpeg_save_markers(this, kProfileMarker, kLongestMarker);
  jpeg_read_header(this, TRUE);
  if (jpeg_color_space == JCS_UNKNOWN) fail_damaged(Format::jpeg, "its colours are not grey, RGB or CMYK");
}

void JpegDecoder::read_tags(const JpegOverrides& overrides) {
  for (jpeg_saved_marker_ptr saved = marker_list; saved != nullptr; saved = saved->next) {
    const ByteView data(saved->data, saved->data_length);
    if (saved->marker != kExifMarker || !as_text(data).starts_with("Exif")) continue;
    tags_ = read_exif(data);
    break;
  }
  if (density_unit == kPerInch || density_unit == kPerCentimetre) {
    const auto dpi = to_dpi(X_density, Y_density, density_unit == kPerInch ? 1 : kInchesPerCentimetre);
    if (dpi) tags_.dpi = dpi;
  }
  JOCTET* profile = nullptr;
  unsigned length = 0;
  if (jpeg_read_icc_profile(this, &profile, &length) != 0) tags_.icc.assign(profile, profile + length);
  std::free(profile);
  if (overrides.orientation) tags_.orientation = *overrides.orientation;
  if (overrides.icc) tags_.icc = *overrides.icc;
}

void JpegDecoder::on_warning() {
  switch (errors_.msg_code) {
    case JWRN_JPEG_EOF:  // Harmless if only the end marker is missing.
      file_ended_ = true;
      return;
    case JWRN_EXTRANEOUS_DATA: {
      if (input_scan_number == 0 || file_ended_ || errors_.msg_parm.i[0] <= kMostStrayBytes) return;
      const JOCTET* end = src->next_input_byte;
      const bool padding = std::adjacent_find(end - kMostStrayBytes, end, std::not_equal_to()) == end;
      if (padding) return;
      fail();
    }
    case JWRN_HIT_MARKER:
    case JWRN_HUFF_BAD_CODE:
    case JWRN_ARITH_BAD_CODE:
    case JWRN_MUST_RESYNC:
    case JWRN_BOGUS_PROGRESSION:
      fail();
    default:
      return;
  }
}

void JpegDecoder::fail() const {
  const bool data_ended = file_ended_ || (errors_.msg_code == JWRN_HIT_MARKER && unread_marker == JPEG_EOI);
  if (!data_ended) fail_damaged(Format::jpeg, message_of(err));
  if (progressive_mode != 0) throw Error("the file ends before the last pass of its progressive image");
  fail_truncated(total_iMCU_rows == 0 ? 0 : static_cast<double>(input_iMCU_row) / total_iMCU_rows);
}

void JpegDecoder::finish() {
  // A file that is cut between two scans draws no warning.
  for (int c = 0; c < num_components; ++c) {
    const bool coarse = coef_bits != nullptr && std::count(coef_bits[c], coef_bits[c] + DCTSIZE2, 0) < DCTSIZE2;
    if (comp_info[c].quant_table != nullptr && !coarse) continue;
    file_ended_ = true;
    fail();
  }
  // Arithmetic decoding, too, runs on silently past the end.
  if (arith_code != 0 && file_ended_) throw Error("the file ends before the image does");
  if (jpeg_input_complete(this) == 0 && unread_marker == 0 && !file_ended_) jpeg_consume_input(this);
}

std::deque<Blocks>& JpegDecoder::read_blocks() {
  jpeg_read_coefficients(this);
  finish();
  return blocks_;
}

JpegEncoder::JpegEncoder() : jpeg_compress_struct{} {
  client_data = this;
  err = jpeg_std_error(&errors_);
  errors_.error_exit = [](j_common_ptr codec) { throw Error("cannot write a JPEG: " + message_of(codec->err)); };
  errors_.emit_message = [](j_common_ptr, int) {};
  jpeg_create_compress(this);
  mem->access_virt_barray = access_blocks;

  dest = &destination_;
  destination_.empty_output_buffer = [](j_compress_ptr codec) -> boolean {
    Bytes& bytes = owner<JpegEncoder>(codec->client_data).bytes_;
    const std::size_t used = bytes.size();
    bytes.resize(std::max(2 * used, kFirstOutputBytes));
    codec->dest->next_output_byte = bytes.data() + used;
    codec->dest->free_in_buffer = bytes.size() - used;
    return TRUE;
  };
  destination_.init_destination = [](j_compress_ptr codec) { codec->dest->empty_output_buffer(codec); };
  destination_.term_destination = [](j_compress_ptr) {};
}

Bytes JpegEncoder::write_samples(const cv::Mat& samples, const Tags& tags) {
  set_dpi(tags);
  jpeg_start_compress(this, TRUE);
  write_profile(tags);
  for (int y = 0; y < samples.rows; ++y) {
    auto* row = const_cast<JSAMPROW>(samples.ptr(y));
    jpeg_write_scanlines(this, &row, 1);
  }
  return finish();
}

Bytes JpegEncoder::write_blocks(std::deque<Blocks>& blocks, const Tags& tags) {
  std::vector<jvirt_barray_ptr> arrays(blocks.size());
  for (std::size_t c = 0; c < blocks.size(); ++c) arrays[c] = reinterpret_cast<jvirt_barray_ptr>(&blocks[c]);
  set_dpi(tags);
  jpeg_write_coefficients(this, arrays.data());
  write_profile(tags);
  return finish();
}

void JpegEncoder::set_dpi(const Tags& tags) {
  // To decoders, a JFIF header means that three components are YCbCr.
  if (!tags.dpi || jpeg_color_space == JCS_RGB) return;
  write_JFIF_header = TRUE;
  density_unit = kPerInch;
  X_density = cvRound(tags.dpi->width);
  Y_density = cvRound(tags.dpi->height);
}

void JpegEncoder::write_profile(const Tags& tags) {
  if (!tags.icc.empty()) jpeg_write_icc_profile(this, tags.icc.data(), tags.icc.size());
}

Bytes JpegEncoder::finish() {
  jpeg_finish_compress(this);
  bytes_.resize(bytes_.size() - destination_.free_in_buffer);
  return std::move(bytes_);
}

}  // namespace redseal::io
