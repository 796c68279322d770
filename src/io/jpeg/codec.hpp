#pragma once

// clang-format off
#include <cstdio>  // jpeglib.h needs FILE.
#include <jpeglib.h>
// clang-format on

#include <deque>
#include <opencv2/core.hpp>
#include <vector>

#include "io/jpeg.hpp"
#include "io/raster/raster.hpp"

namespace redseal::io {

/// One component's DCT blocks, in pooled memory. libjpeg holds a pointer to it as a jvirt_barray_ptr.
struct Blocks {
  explicit Blocks(cv::Size size);

  cv::Mat memory;
  std::vector<JBLOCKROW> rows;
};

/// A libjpeg decompressor with the header read. It throws Error for damage that libjpeg only warns of.
class JpegDecoder : public jpeg_decompress_struct {
 public:
  JpegDecoder(ByteView jpeg, const JpegOverrides& overrides);
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(this); }

  const Tags& tags() const { return tags_; }
  cv::Size size() const { return {static_cast<int>(image_width), static_cast<int>(image_height)}; }
  Space space() const { return static_cast<Space>(num_components); }
  /// Adobe's programs store CMYK with 255 for no ink.
  bool inverted() const { return space() == Space::cmyk && saw_Adobe_marker != 0; }

  /// After the last row or the coefficients: throws if data was missing or left over.
  void finish();
  /// Decodes the entropy-coded data only. The blocks are in the order of the components.
  std::deque<Blocks>& read_blocks();
  /// Those of a file with several scans, once decompression has started.
  std::deque<Blocks>& blocks() { return blocks_; }

 private:
  void read_header(ByteView jpeg);
  void read_tags(const JpegOverrides& overrides);
  void on_warning();
  [[noreturn]] void fail() const;

  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  Tags tags_;
  std::deque<Blocks> blocks_;
  bool file_ended_ = false;
};

/// A libjpeg compressor that writes to memory.
class JpegEncoder : public jpeg_compress_struct {
 public:
  JpegEncoder();
  JpegEncoder(const JpegEncoder&) = delete;
  JpegEncoder& operator=(const JpegEncoder&) = delete;
  ~JpegEncoder() { jpeg_destroy_compress(this); }

  /// With the parameters set, each writes the whole file.
  Bytes write_samples(const cv::Mat& samples, const Tags& tags);
  Bytes write_blocks(std::deque<Blocks>& blocks, const Tags& tags);

 private:
  void set_dpi(const Tags& tags);
  void write_profile(const Tags& tags);
  Bytes finish();

  jpeg_error_mgr errors_{};
  jpeg_destination_mgr destination_{};
  Bytes bytes_;
};

/// Blocks cannot be turned where part of one at the right or the bottom would come to lie at the left or the top.
bool can_turn_upright(const JpegDecoder& jpeg);
/// Turns the blocks without loss, and with them the parameters that the encoder took from their decoder.
void turn_upright(JpegEncoder& encoder, std::deque<Blocks>& blocks, Orientation orientation);

}  // namespace redseal::io
