#include "image/reduce.hpp"

#include <algorithm>
#include <array>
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

int padded(int count) { return static_cast<int>(cv::alignSize(count, kRun)); }

/// A page is rarely in the cache, so this also fetches the rows `ahead` bytes further on.
REDSEAL_VECTORISED void sum_rows(const uchar* __restrict top, std::size_t step, int rows, std::size_t ahead,
                                 Sum* __restrict sums, int count) {
  if (count < kRun) {
    std::fill_n(sums, count, 0);
    for (int row = 0; row < rows; ++row, top += step) {
      for (int i = 0; i < count; ++i) sums[i] += top[i];
    }
    return;
  }
  for (int next = 0; next < count; next += kRun) {
    const int start = std::min(next, count - kRun);
    std::array<Sum, kRun> run{};
    const uchar* values = top + start;
    for (int row = 0; row < rows; ++row) {
      __builtin_prefetch(values + row * step + ahead);
#pragma omp simd
      for (int i = 0; i < kRun; ++i) run[i] += values[row * step + i];
    }
    std::memcpy(sums + start, run.data(), sizeof run);
  }
}

REDSEAL_VECTORISED void sum_pairs(const Sum* __restrict values, Sum* __restrict sums, int count) {
  for (int i = 0; i < count; ++i) sums[i] = values[2 * i] + values[2 * i + 1];
}

REDSEAL_VECTORISED void sum_triples(const Sum* __restrict values, Sum* __restrict sums, int count) {
  for (int i = 0; i < count; ++i) sums[i] = values[3 * i] + values[3 * i + 1] + values[3 * i + 2];
}

/// Summing at every position, wanted or not, vectorises for any cell width and any number of channels.
REDSEAL_VECTORISED void sum_windows(const Sum* __restrict values, int terms, int stride, Sum* __restrict sums,
                                    int count) {
  for (int i = 0; i < count; ++i) sums[i] = values[i] + values[stride + i];
  for (int term = 2; term < terms; ++term) {
    const Sum* shifted = values + term * stride;
    for (int i = 0; i < count; ++i) sums[i] += shifted[i];
  }
}

REDSEAL_VECTORISED void divide(const Sum* __restrict sums, int divisor, uchar* __restrict means, int count) {
  constexpr int kShift = 23;
  const std::uint32_t factor = ((1U << kShift) + divisor - 1) / divisor;
  for (int i = 0; i < count; ++i) means[i] = (sums[i] * factor + (1U << (kShift - 1))) >> kShift;
}

template <int kChannels>
void pick(const uchar* from, int stride, uchar* to, int pixels) {
  for (int x = 0; x < pixels; ++x) std::memcpy(to + x * kChannels, from + x * stride * kChannels, kChannels);
}

void reduce_rows(const cv::Mat& image, cv::Size cell, cv::Mat& result) {
  constexpr decltype(&pick<1>) kPickers[] = {pick<1>, pick<2>, pick<3>, pick<4>};
  const int channels = image.channels();
  std::vector<Sum> sums(padded(image.cols * channels) + 3 * kRun);
  std::vector<Sum> next(sums.size());
  std::vector<uchar> means(sums.size());
  for (int y = 0; y < result.rows; ++y) {
    int count = image.cols * channels;
    int terms = cell.width;
    const std::size_t ahead = std::min(kRowsAhead, result.rows - 1 - y) * cell.height * image.step;
    sum_rows(image.ptr(y * cell.height), image.step, cell.height, ahead, sums.data(), count);
    while (channels == 1 && (terms % 2 == 0 || terms % 3 == 0)) {
      const int group = terms % 2 == 0 ? 2 : 3;
      terms /= group;
      count /= group;
      (group == 2 ? sum_pairs : sum_triples)(sums.data(), next.data(), padded(count));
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

}  // namespace redseal
