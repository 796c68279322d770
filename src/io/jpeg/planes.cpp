#include "io/jpeg/planes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "io/jpeg/scan.hpp"
#include "io/raster/pooled_mat.hpp"
#include "vectorised.hpp"

// Most blocks of a document are of one colour, and libjpeg has no call that spares them the inverse transform. So this
// calls its entropy decoder and its transform one after the other, and fills in those blocks between the two.

namespace redseal::io {
namespace {

constexpr int kMostSubsampling = 2;

/// Turns rows of one component's blocks into samples.
class Transform {
 public:
  Transform(JpegDecoder& jpeg, int component)
      : jpeg_(jpeg),
        component_(jpeg.comp_info[component]),
        levels_(component_.width_in_blocks),
        details_(levels_.size()),
        detailed_(levels_.size()) {}

  /// Leaves only the first coefficient of each block.
  void operator()(JBLOCKROW blocks, cv::Mat& plane, int top) {
    const int count = sort_blocks(blocks);
    std::array<JSAMPROW, DCTSIZE> rows{};
    for (int y = 0; y < DCTSIZE; ++y)
      std::memcpy(rows[y] = plane.ptr(top + y), levels_.data(), levels_.size() * DCTSIZE);
    const inverse_DCT_method_ptr transform = jpeg_.idct->inverse_DCT[component_.component_index];
    for (int i = 0; i < count; ++i)
      transform(&jpeg_, &component_, blocks[detailed_[i]], rows.data(), detailed_[i] * DCTSIZE);
    clear_blocks(blocks, count);
  }

 private:
  /// Gives each block its mean level, lists those that have more than that, and returns how many they are.
  REDSEAL_VECTORISED int sort_blocks(JBLOCKROW blocks) {
    constexpr auto kDetail = [] {
      std::array<JCOEF, DCTSIZE2> mask{};
      std::fill(mask.begin() + 1, mask.end(), -1);
      return std::bit_cast<std::array<std::uint64_t, sizeof mask / 8>>(mask);
    }();
    const int step = component_.quant_table->quantval[0];
    const auto width = static_cast<int>(levels_.size());
    std::uint64_t *levels = levels_.data(), *details = details_.data();
    int* numbers = detailed_.data();
    for (int x = 0; x < width; ++x) {
      std::uint64_t detail = 0;
#pragma omp simd reduction(| : detail)
      for (std::size_t i = 0; i < kDetail.size(); ++i) {
        std::uint64_t word = 0;
        std::memcpy(&word, &blocks[x][4 * i], sizeof word);
        detail |= word & kDetail[i];
      }
      details[x] = detail;
      numbers[x] = blocks[x][0];
    }
    in_whole_vectors<16>(width, [&](std::ptrdiff_t x) {
      const int level = ((numbers[x] * step + DCTSIZE / 2) >> 3) + CENTERJSAMPLE;
      levels[x] = std::uint64_t{0x0101010101010101} * std::min(std::max(level, 0), MAXJSAMPLE);
    });
    int count = 0;
    for (int x = 0; x < width; ++x) {
      numbers[count] = x;
      count += details[x] != 0 ? 1 : 0;
    }
    return count;
  }

  REDSEAL_VECTORISED void clear_blocks(JBLOCKROW blocks, int count) {
    // In halves, for which GCC uses vectors and not a slow string instruction.
    for (int i = 0; i < count; ++i) {
      for (const int first : {0, DCTSIZE2 / 2}) std::memset(blocks[detailed_[i]] + first, 0, sizeof(JBLOCK) / 2);
    }
  }

  JpegDecoder& jpeg_;
  jpeg_component_info& component_;
  std::vector<std::uint64_t> levels_;   ///< A row of samples, as if no block had detail.
  std::vector<std::uint64_t> details_;  ///< 0 for a block that has none.
  std::vector<int> detailed_;
};

}  // namespace

bool has_planes(const JpegDecoder& jpeg) {
  if (jpeg.jpeg_color_space != JCS_YCbCr) return false;
  const auto samples = [&](int c) { return jpeg.comp_info[c].h_samp_factor * jpeg.comp_info[c].v_samp_factor; };
  return std::max(jpeg.max_h_samp_factor, jpeg.max_v_samp_factor) <= kMostSubsampling && samples(1) == 1 &&
         samples(2) == 1;
}

Planes read_planes(JpegDecoder& jpeg, const std::function<void(const Planes&, int)>& on_rows) {
  jpeg.raw_data_out = TRUE;
  std::optional<Scan> scan;
  if (jpeg_has_multiple_scans(&jpeg) != 0) {
    jpeg_start_decompress(&jpeg);
    jpeg.finish();
  } else {
    scan.emplace(jpeg);
  }
  const auto rows = static_cast<int>(jpeg.total_iMCU_rows);
  const auto in_blocks = [&](int c) {
    return cv::Size(static_cast<int>(jpeg.comp_info[c].width_in_blocks), rows * jpeg.comp_info[c].v_samp_factor);
  };
  // In one piece of memory, which the next page can use whatever its subsampling.
  const cv::Mat memory = pooled_mat({DCTSIZE2, in_blocks(0).area() + 2 * in_blocks(1).area()}, CV_8U);
  std::array<cv::Mat, 3> planes;
  for (int c = 0, first = 0; c < 3; first += in_blocks(c++).area())
    planes[c] = memory.rowRange(first, first + in_blocks(c).area()).reshape(1, in_blocks(c).height * DCTSIZE);
  const auto visible = [&](int c) {
    const jpeg_component_info& component = jpeg.comp_info[c];
    return planes[c](
        {0, 0, static_cast<int>(component.downsampled_width), static_cast<int>(component.downsampled_height)});
  };
  Planes result{visible(0), visible(1), visible(2), {jpeg.max_h_samp_factor, jpeg.max_v_samp_factor}};
  std::array transforms{Transform(jpeg, 0), Transform(jpeg, 1), Transform(jpeg, 2)};
  for (int row = 0; row < rows; ++row) {
    const auto samples = [&](int c) { return planes[c].ptr(row * jpeg.comp_info[c].v_samp_factor * DCTSIZE); };
    if (scan) scan->decode_row({samples(0), samples(1), samples(2)});
    for (int c = 0; c < 3; ++c) {
      const int height = jpeg.comp_info[c].v_samp_factor;
      for (int y = row * height; y < (row + 1) * height; ++y)
        transforms[c](scan ? scan->blocks[c].rows[y % height] : jpeg.blocks()[c].rows[y], planes[c], y * DCTSIZE);
    }
    on_rows(result, (row + 1) * jpeg.max_v_samp_factor * DCTSIZE);
  }
  if (scan) jpeg.finish();
  return result;
}

}  // namespace redseal::io
