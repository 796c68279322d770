#include <array>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>
#include <vector>

#include "io/codecs.hpp"
#include "io/document.hpp"
#include "io/jpeg/codec.hpp"
#include "vectorised.hpp"

namespace redseal::io {
namespace {

using Block = cv::Matx<float, DCTSIZE, DCTSIZE>;

constexpr float kLargestCoefficient = 1023;  ///< What the standard Huffman tables can code.

[[gnu::noinline]] Block dct_basis() {
  Block basis;
  for (int u = 0; u < DCTSIZE; ++u) {
    for (int x = 0; x < DCTSIZE; ++x) {
      basis(u, x) = std::sqrt((u == 0 ? 1.0 : 2.0) / DCTSIZE) * std::cos((x + 0.5) * u * std::numbers::pi / DCTSIZE);
    }
  }
  return basis;
}

/// A patch as the JPEG would store it at full resolution.
struct StoredPatch {
  cv::Rect area;
  cv::Mat components;
  cv::Mat changed;
};

StoredPatch to_stored(const Patch& patch, const JpegDecoder& jpeg) {
  const Orientation orientation = jpeg.tags().orientation;
  cv::Mat samples = from_bgr(to_stored(patch.pixels, orientation), jpeg.space(), jpeg.tags().icc);
  if (jpeg.inverted()) samples = ~samples;
  const cv::Matx34f to_ycc(0.299F, 0.587F, 0.114F, 0,          //
                           -0.168736F, -0.331264F, 0.5F, 128,  //
                           0.5F, -0.418688F, -0.081312F, 128);
  if (jpeg.jpeg_color_space == JCS_YCbCr) cv::transform(samples, samples, to_ycc);
  if (jpeg.jpeg_color_space == JCS_YCCK) {
    // YCCK is the YCbCr of the complements of the first three channels.
    cv::Mat pixels = samples.reshape(1, static_cast<int>(samples.total()));
    cv::Mat ycc;
    cv::transform(cv::Mat(~pixels.colRange(0, 3)).reshape(3), ycc, to_ycc);
    ycc.reshape(1).copyTo(pixels.colRange(0, 3));
  }
  return {to_stored(patch.area, turned(jpeg.size(), orientation), orientation), samples,
          to_stored(patch.changed, orientation)};
}

/// The new samples of one block. Where a sample covers changed and unchanged pixels, the changed ones decide: the
/// others carry the seal's colour, smeared by subsampling.
struct Replacement {
  cv::Matx<int, DCTSIZE, DCTSIZE> sums;
  cv::Matx<int, DCTSIZE, DCTSIZE> counts;
};

std::optional<Replacement> gather(const StoredPatch& patch, int component, cv::Rect covered) {
  const cv::Rect overlap = covered & patch.area;
  const int channels = patch.components.channels();
  std::array<int, MAX_SAMP_FACTOR * DCTSIZE> columns{};
  std::optional<Replacement> result;
  for (int y = overlap.y; y < overlap.br().y; ++y) {
    const uchar* changed = patch.changed.ptr(y - patch.area.y, overlap.x - patch.area.x);
    if (std::reduce(changed, changed + overlap.width, 0, std::bit_or()) == 0) continue;
    if (!result) {
      result.emplace();
      for (int x = 0; x < overlap.width; ++x) columns[x] = (overlap.x + x - covered.x) * DCTSIZE / covered.width;
    }
    const uchar* values = patch.components.ptr(y - patch.area.y, overlap.x - patch.area.x) + component;
    const int row = (y - covered.y) * DCTSIZE / covered.height;
    for (int x = 0; x < overlap.width; ++x) {
      const int counted = changed[x] != 0 ? 1 : 0;
      result->sums(row, columns[x]) += counted * values[x * channels];
      result->counts(row, columns[x]) += counted;
    }
  }
  return result;
}

/// Row by row, which vectorises.
Block product(const Block& left, const Block& right) {
  Block result;
  for (int row = 0; row < DCTSIZE; ++row) {
    for (int term = 0; term < DCTSIZE; ++term) {
#pragma omp simd
      for (int column = 0; column < DCTSIZE; ++column) result(row, column) += left(row, term) * right(term, column);
    }
  }
  return result;
}

REDSEAL_VECTORISED void replace(JCOEF* coefficients, const UINT16* steps, const Replacement& replacement) {
  static const Block basis = dct_basis();
  static const Block inverse = basis.t();
  Block spectrum;
  for (int i = 0; i < DCTSIZE2; ++i) spectrum.val[i] = static_cast<float>(coefficients[i]) * steps[i];
  Block samples = product(product(inverse, spectrum), basis);
  for (int i = 0; i < DCTSIZE2; ++i) {
    const float count = replacement.counts.val[i];
    samples.val[i] = count > 0 ? replacement.sums.val[i] / count - CENTERJSAMPLE : samples.val[i];
  }
  spectrum = product(product(basis, samples), inverse);
  for (int i = 0; i < DCTSIZE2; ++i) {
    const float level = spectrum.val[i] / greater(steps[i], 1);
    coefficients[i] =
        static_cast<JCOEF>(nearest_int(lesser(greater(level, -kLargestCoefficient), kLargestCoefficient)));
  }
}

void patch_component(const JpegDecoder& jpeg, int index, const StoredPatch& patch, Blocks& blocks) {
  const jpeg_component_info& component = jpeg.comp_info[index];
  const cv::Size span(DCTSIZE * jpeg.max_h_samp_factor / component.h_samp_factor,
                      DCTSIZE * jpeg.max_v_samp_factor / component.v_samp_factor);
  for (int row = patch.area.y / span.height; row * span.height < patch.area.br().y; ++row) {
    for (int column = patch.area.x / span.width; column * span.width < patch.area.br().x; ++column) {
      const auto replacement = gather(patch, index, {cv::Point(column * span.width, row * span.height), span});
      if (replacement) replace(blocks.rows[row][column], component.quant_table->quantval, *replacement);
    }
  }
}

Bytes rewrite(JpegDecoder& decoder, std::span<const Patch> patches, Orientation turn) {
  std::deque<Blocks>& blocks = decoder.read_blocks();
  for (const Patch& patch : patches) {
    const StoredPatch stored = to_stored(patch, decoder);
    CV_Assert((stored.area & cv::Rect({}, decoder.size())) == stored.area);
    for (int c = 0; c < decoder.num_components; ++c) patch_component(decoder, c, stored, blocks[c]);
  }
  JpegEncoder encoder;
  jpeg_copy_critical_parameters(&decoder, &encoder);
  if (decoder.jpeg_color_space == JCS_CMYK) encoder.write_Adobe_marker = decoder.saw_Adobe_marker;
  turn_upright(encoder, blocks, turn);
  return encoder.write_blocks(blocks, turn == Orientation::upright ? decoder.tags() : upright(decoder.tags()));
}

}  // namespace

Bytes patch_jpeg(ByteView jpeg, std::span<const Patch> patches, const JpegOverrides& overrides) {
  JpegDecoder decoder(jpeg, overrides);
  return rewrite(decoder, patches, Orientation::upright);
}

std::optional<Bytes> patch_jpeg_upright(ByteView file, std::span<const Patch> patches, const ReadOptions& options) {
  JpegDecoder decoder(file, {});
  check_page_size(decoder.image_width, decoder.image_height, options);
  if (!can_turn_upright(decoder)) return {};
  return rewrite(decoder, patches, decoder.tags().orientation);
}

}  // namespace redseal::io
