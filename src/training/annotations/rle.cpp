#include "training/annotations/rle.hpp"

#include "redseal/error.hpp"
#include "training/annotations/regions.hpp"

namespace redseal::training {

std::vector<std::int64_t> decompress_runs(std::string_view text) {
  // Each character, counted from '0', holds five bits of a signed number, lowest first, and a bit for "more follow".
  constexpr int kBits = 5;
  constexpr int kMore = 1 << kBits;
  constexpr int kSign = kMore / 2;
  constexpr int kMostBits = 35;
  std::vector<std::int64_t> runs;
  std::int64_t run = 0;
  int bits = 0;
  for (const char letter : text) {
    const int code = letter - '0';
    if (code < 0 || code >= 2 * kMore || bits == kMostBits) throw Error("the compressed RLE is damaged");
    run |= std::int64_t{code % kMore} << bits;
    bits += kBits;
    if ((code & kMore) != 0) continue;
    if ((code & kSign) != 0) run -= std::int64_t{1} << bits;
    if (runs.size() > 2) run += runs[runs.size() - 2];  // From the fourth on, runs are stored as differences.
    if (run < 0 || run >> kMostBits != 0) throw Error("the compressed RLE is damaged");
    runs.push_back(run);
    run = 0;
    bits = 0;
  }
  if (bits != 0) throw Error("the compressed RLE is cut short");
  return runs;
}

Region run_region(std::span<const std::int64_t> runs, cv::Size size) {
  cv::Mat columns(size.width, size.height, CV_8UC1);
  const auto total = static_cast<std::int64_t>(columns.total());
  std::int64_t filled = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (runs[i] < 0 || runs[i] > total - filled) throw Error("the RLE does not fit the image");
    std::fill_n(columns.data + filled, runs[i], i % 2 == 0 ? 0 : 255);
    filled += runs[i];
  }
  if (filled != total) throw Error("the RLE does not fill the image");
  return bitmap_region(columns.t(), {}, size);
}

}  // namespace redseal::training
