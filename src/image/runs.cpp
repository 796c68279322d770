#include "image/runs.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <opencv2/core/hal/intrin.hpp>
#include <span>

#include "vectorised.hpp"

namespace redseal {
namespace {

using Word = std::uint64_t;
constexpr int kWordBits = 64;

/// A bit for each of the next 64 values that reaches `level`.
[[gnu::always_inline]] inline Word marks_at(const uchar* values, const cv::v_uint8x16& level) {
  const auto part = [&](int first) {
    return static_cast<Word>(cv::v_signmask(cv::v_max(cv::v_load(values + first), level) == cv::v_load(values + first)))
           << first;
  };
  return part(0) | part(16) | part(32) | part(48);
}

/// The columns from `x` on in row `y` at which a run begins or ends.
struct Changes {
  Word bits;
  int x;
  int y;
};

/// Returns the end of the list, which leaves out the words without a change.
Changes* list_changes(const uchar* row, int y, int width, const cv::v_uint8x16& level, Changes* list) {
  Word before = 0;
  const auto add = [&](int x, Word marks) {
    const Word bits = marks ^ (marks << 1 | before);
    before = marks >> (kWordBits - 1);
    *list = {bits, x, y};
    list += bits != 0 ? 1 : 0;
  };
  int x = 0;
  for (; x + kWordBits <= width; x += kWordBits) add(x, marks_at(row + x, level));
  if (x > 0) {
    add(x, marks_at(row + width - kWordBits, level) >> 1 >> (kWordBits - 1 - (width - x)));
  } else {
    std::array<uchar, kWordBits> padded{};
    std::copy_n(row, width, padded.begin());
    add(0, marks_at(padded.data(), level));
  }
  return list;
}

}  // namespace

// Where marks lie cannot be predicted, so this hardly branches on them.
REDSEAL_VECTORISED std::vector<Run> find_runs(const cv::Mat& evidence, int level) {
  const cv::v_uint8x16 levels = cv::v_setall_u8(static_cast<uchar>(level));
  const auto words = std::make_unique_for_overwrite<Changes[]>(evidence.rows * (evidence.cols / kWordBits + 1));
  Changes* end = words.get();
  for (int y = 0; y < evidence.rows; ++y) end = list_changes(evidence.ptr(y), y, evidence.cols, levels, end);

  std::size_t count = 0;
  for (const Changes& word : std::span(words.get(), end)) count += std::popcount(word.bits);
  constexpr int kAtOnce = 6;
  const auto places = std::make_unique_for_overwrite<std::array<int, 2>[]>(count + kAtOnce);
  std::size_t listed = 0;
  for (auto [bits, x, y] : std::span(words.get(), end)) {
    std::array<int, 2>* next = &places[listed];
    listed += std::popcount(bits);
    do {
      for (int i = 0; i < kAtOnce; ++i, bits &= bits - 1) *next++ = {x + std::countr_zero(bits), y};
    } while (bits != 0);
  }
  std::vector<Run> runs(count / 2);
  for (std::size_t i = 0; i < runs.size(); ++i) runs[i] = {places[2 * i][1], places[2 * i][0], places[2 * i + 1][0]};
  return runs;
}

}  // namespace redseal
