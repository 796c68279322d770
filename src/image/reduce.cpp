#include "image/reduce.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "vectorised.hpp"

namespace redseal {
namespace {

using Sum = std::uint16_t;
constexpr int kLargestCell = 0xffff / 0xff;  ///< In pixels; more would overflow a Sum.

/// Rows of sums are padded to whole runs of this many, which spares the vector loops their slow last values.
constexpr int kRun = 64;

constexpr int kRowsAhead = 2;
constexpr int kShortRow = 1024;

int padded(int count) { return static_cast<int>(cv::alignSize(count, kRun)); }

/// Sums `count` columns of `Bytes` bytes each over `rows` rows, the first `Rows` of them in one pass.
template <int Bytes, int Rows>
void sum_columns(const uchar* top, std::size_t step, int rows, Sum* sums, int count) {
  const auto value = [=](int row, std::ptrdiff_t i) -> Sum {
    if constexpr (Bytes == 1) return top[row * step + i];
    Sum pair = 0;
    std::memcpy(&pair, top + row * step + 2 * i, 2);
    return (pair & 0xff) + (pair >> 8);
  };
  in_whole_vectors<kRun / Bytes>(count, [=](std::ptrdiff_t i) {
    Sum sum = value(0, i);
#pragma GCC unroll 6
    for (int row = 1; row < Rows; ++row) sum += value(row, i);
    sums[i] = sum;
  });
  for (int row = Rows; row < rows; ++row) {
#pragma GCC ivdep
    for (int i = 0; i < count; ++i) sums[i] += value(row, i);
  }
}

template <int Bytes>
void sum_rows(const uchar* top, std::size_t step, int rows, Sum* sums, int count) {
  if (rows >= 6) return sum_columns<Bytes, 6>(top, step, rows, sums, count);
  if (rows >= 4) return sum_columns<Bytes, 4>(top, step, rows, sums, count);
  if (rows == 3) return sum_columns<Bytes, 3>(top, step, rows, sums, count);
  if (rows == 2) return sum_columns<Bytes, 2>(top, step, rows, sums, count);
  sum_columns<Bytes, 1>(top, step, rows, sums, count);
}

void sum_pairs(const Sum* __restrict values, Sum* __restrict sums, int count) {
  for (int i = 0; i < count; ++i) sums[i] = values[2 * i] + values[2 * i + 1];
}

void sum_triples(const Sum* __restrict values, Sum* __restrict sums, int count) {
  for (int i = 0; i < count; ++i) sums[i] = values[3 * i] + values[3 * i + 1] + values[3 * i + 2];
}

/// Summing at every position, wanted or not, vectorises for any cell width and any number of channels.
void sum_windows(const Sum* __restrict values, int terms, int stride, Sum* __restrict sums, int count) {
  for (int i = 0; i < count; ++i) sums[i] = values[i] + values[stride + i];
  for (int term = 2; term < terms; ++term) {
    const Sum* shifted = values + term * stride;
    for (int i = 0; i < count; ++i) sums[i] += shifted[i];
  }
}

void divide(const Sum* __restrict sums, int divisor, uchar* __restrict means, int count) {
  if (std::has_single_bit<unsigned>(divisor)) {
    const auto factor = static_cast<Sum>(0x10000 / divisor), half = static_cast<Sum>(divisor / 2);
    for (int i = 0; i < count; ++i)
      means[i] = static_cast<std::uint32_t>(static_cast<Sum>(sums[i] + half)) * factor >> 16;
    return;
  }
  constexpr int kShift = 23;
  const std::uint32_t factor = ((1U << kShift) + divisor - 1) / divisor;
  for (int i = 0; i < count; ++i) means[i] = (sums[i] * factor + (1U << (kShift - 1))) >> kShift;
}

template <int kChannels>
void pick(const uchar* from, int stride, uchar* to, int pixels) {
  // Four bytes move at once; the next pixel covers the spare one.
  constexpr std::size_t kBytes = std::bit_ceil<unsigned>(kChannels);
  for (int x = 1; x < pixels; ++x, from += stride * kChannels, to += kChannels) std::memcpy(to, from, kBytes);
  if (pixels > 0) std::memcpy(to, from, kChannels);
}

constexpr decltype(&pick<1>) kPickers[] = {pick<1>, pick<2>, pick<3>, pick<4>};

REDSEAL_VECTORISED void reduce_rows(const cv::Mat& image, cv::Size cell, cv::Mat& result) {
  const int channels = image.channels();
  std::vector<Sum> sums(padded(image.cols * channels) + 3 * kRun);
  std::vector<Sum> next(sums.size());
  std::vector<uchar> means(sums.size());
  for (int y = 0; y < result.rows; ++y) {
    int count = image.cols * channels;
    int terms = cell.width;
    const uchar* top = image.ptr(y * cell.height);
    // Regions are rarely in the cache.
    if (count < kShortRow && y + kRowsAhead < result.rows) {
      for (int row = 0; row < cell.height; ++row)
        fetch_soon(top + (kRowsAhead * cell.height + row) * image.step, count);
    }
    if (channels == 1 && terms % 2 == 0) {
      terms /= 2;
      count /= 2;
      sum_rows<2>(top, image.step, cell.height, sums.data(), count);
    } else {
      sum_rows<1>(top, image.step, cell.height, sums.data(), count);
    }
    while (channels == 1 && (terms % 2 == 0 || terms % 3 == 0)) {
      const int group = terms % 2 == 0 ? 2 : 3;
      terms /= group;
      count /= group;
      if (group == 2) sum_pairs(sums.data(), next.data(), padded(count));
      if (group == 3) sum_triples(sums.data(), next.data(), padded(count));
      sums.swap(next);
    }
    if (terms > 1) {
      count -= (terms - 1) * channels;
      sum_windows(sums.data(), terms, channels, next.data(), padded(count));
      sums.swap(next);
    }
    divide(sums.data(), cell.area(), means.data(), padded(count));
    if (terms == 1) {
      std::memcpy(result.ptr(y), means.data(), count);
    } else {
      kPickers[channels - 1](means.data(), terms, result.ptr(y), result.cols);
    }
  }
}

}  // namespace

cv::Mat box_reduce(const cv::Mat& image, cv::Size cell) {
  CV_Assert(image.depth() == CV_8U && image.channels() <= 4);
  if (cell.area() == 1) return image;
  const cv::Size size(image.cols / cell.width, image.rows / cell.height);
  if (size.empty()) return {};
  const cv::Mat whole_cells = image({0, 0, size.width * cell.width, size.height * cell.height});
  cv::Mat result(size, image.type());
  if (cell.area() > kLargestCell) {
    cv::resize(whole_cells, result, size, 0, 0, cv::INTER_AREA);
  } else {
    reduce_rows(whole_cells, cell, result);
  }
  return result;
}

cv::Mat middles_of_cells(const cv::Mat& image, int side) {
  CV_Assert(image.depth() == CV_8U && image.channels() <= 4);
  cv::Mat result(image.rows / side, image.cols / side, image.type());
  for (int y = 0; y < result.rows; ++y)
    kPickers[image.channels() - 1](image.ptr(y * side + side / 2, side / 2), side, result.ptr(y), result.cols);
  return result;
}

}  // namespace redseal
