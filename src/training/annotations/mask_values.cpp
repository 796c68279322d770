#include "training/annotations/mask_values.hpp"

#include <algorithm>
#include <cstring>
#include <map>

namespace redseal::training {
namespace {

constexpr std::size_t kMostExactValues = 16;  // More than this, and compression or a soft brush made most of them.
constexpr std::size_t kMostValues = 255;
constexpr double kDistinct = 64;     // Noise stays within this distance of a painted colour; class numbers do too.
constexpr double kSolidShare = 0.3;  // Of a painted value's pixels, at least this many lie amid their like.
constexpr double kRareShare = 0.02;  // A noisy value this much rarer than the last painted one is a chance plateau.

/// Blue, green and red in the low bytes, then the palette index.
using Code = std::int64_t;
constexpr Code kTransparent = -1;

struct Usage {
  Code code = 0;
  std::size_t count = 0;
  std::size_t solid = 0;  ///< Pixels that equal the one before them and the one above.
};

cv::Vec3b colour_of(Code code) {
  return {static_cast<uchar>(code), static_cast<uchar>(code >> 8), static_cast<uchar>(code >> 16)};
}

double distance(Code a, Code b) {
  if (a == kTransparent || b == kTransparent) return a == b ? 0 : 255;
  return cv::norm(cv::Vec3i(colour_of(a)) - cv::Vec3i(colour_of(b)), cv::NORM_INF);
}

/// Reads a mask of any depth and number of channels as rows of codes.
class CodeRows {
 public:
  explicit CodeRows(const io::MaskImage& image) : pixels_(image.pixels), indices_(image.indices) {
    double highest = 0;
    if (pixels_.depth() != CV_8U) {
      cv::minMaxIdx(pixels_.reshape(1), nullptr, &highest);
      pixels_.convertTo(pixels_, CV_8U, highest > 255 ? 1.0 / 257 : 1.0);  // Class numbers stay as they are.
    }
    if (pixels_.channels() == 4) {
      cv::Mat alpha;
      cv::extractChannel(pixels_, alpha, 3);
      cv::minMaxIdx(alpha, nullptr, &highest);
      clearest_paint_ = static_cast<int>(highest) / 2;  // Overlays are often painted half transparent.
    }
  }

  void read(int y, std::vector<Code>& codes) const {
    const int channels = pixels_.channels();
    const uchar* pixel = pixels_.ptr(y);
    const uchar* index = indices_.empty() ? nullptr : indices_.ptr(y);
    codes.resize(pixels_.cols);
    for (int x = 0; x < pixels_.cols; ++x, pixel += channels) {
      codes[x] = channels == 1 ? pixel[0] * 0x010101 : pixel[0] | pixel[1] << 8 | pixel[2] << 16;
      if (index != nullptr) codes[x] |= Code{index[x]} << 24;
      if (channels == 4 && pixel[3] <= clearest_paint_) codes[x] = kTransparent;
    }
  }

  /// How many rows from `y` down are the same. Most rows of a mask are blank, and need to be read only once.
  int band_height(int y) const {
    const auto repeats = [y](const cv::Mat& image, int row) {
      return image.empty() || std::memcmp(image.ptr(y), image.ptr(row), image.cols * image.elemSize()) == 0;
    };
    int end = y + 1;
    while (end < pixels_.rows && repeats(pixels_, end) && repeats(indices_, end)) ++end;
    return end - y;
  }

 private:
  cv::Mat pixels_;
  cv::Mat indices_;
  int clearest_paint_ = 0;
};

/// Calls visit(code, start, end) for each run of equal codes.
template <class Visit>
void for_each_run(const std::vector<Code>& row, const Visit& visit) {
  for (std::size_t start = 0, end = 0; start < row.size(); start = end) {
    while (end < row.size() && row[end] == row[start]) ++end;
    visit(row[start], start, end);
  }
}

/// The commonest first.
std::vector<Usage> count_codes(const CodeRows& rows, int height) {
  std::map<Code, Usage> by_code;
  std::vector<Code> row;
  std::vector<Code> above;
  for (int y = 0, band = 0; y < height; y += band, std::swap(row, above)) {
    band = rows.band_height(y);
    rows.read(y, row);
    for_each_run(row, [&](Code code, std::size_t start, std::size_t end) {
      Usage& usage = by_code.try_emplace(code, Usage{code}).first->second;
      usage.count += band * (end - start);
      usage.solid += (band - 1) * (end - start - 1);
      if (y > 0) usage.solid += std::count(above.data() + start + 1, above.data() + end, code);
    });
  }
  std::vector<Usage> usages;
  usages.reserve(by_code.size());
  for (const auto& entry : by_code) usages.push_back(entry.second);
  std::ranges::stable_sort(usages, std::greater(), &Usage::count);
  return usages;
}

std::vector<Code> painted_codes(const std::vector<Usage>& usages) {
  const Code ground = usages.front().code;
  const Code farthest =
      std::ranges::max(usages, {}, [&](const Usage& usage) { return distance(usage.code, ground); }).code;
  const bool exact = usages.size() <= 3 || distance(farthest, ground) < kDistinct;
  const bool noisy = usages.size() > kMostExactValues;

  std::vector<Code> painted{ground};
  std::size_t last_count = 0;
  for (const Usage& usage : std::span(usages).subspan(1)) {
    const auto is_near = [&](Code code) { return distance(code, usage.code) < kDistinct; };
    const bool solid = usage.solid >= kSolidShare * usage.count;
    const bool noise = noisy && (usage.count < kRareShare * last_count || std::ranges::any_of(painted, is_near));
    if (painted.size() == kMostValues || (!exact && (!solid || noise))) continue;
    painted.push_back(usage.code);
    last_count = usage.count;
  }
  if (painted.size() == 1 && farthest != ground) painted.push_back(farthest);
  return painted;
}

MaskValue value_of(Code code, bool indexed) {
  if (code == kTransparent) return {{}, std::nullopt, true};
  const cv::Vec3b colour = colour_of(code);
  if (indexed) return {colour, static_cast<int>(code >> 24)};
  return {colour, colour[0] == colour[1] && colour[1] == colour[2] ? std::optional<int>(colour[0]) : std::nullopt};
}

}  // namespace

MaskValues mask_values(const io::MaskImage& image) {
  const CodeRows rows(image);
  const std::vector<Code> painted = painted_codes(count_codes(rows, image.pixels.rows));
  MaskValues result{{}, cv::Mat(image.pixels.size(), CV_8UC1)};
  for (const Code code : painted) result.values.push_back(value_of(code, !image.indices.empty()));

  std::vector<Code> row;
  for (int y = 0, band = 0; y < image.pixels.rows; y += band) {
    band = rows.band_height(y);
    rows.read(y, row);
    for_each_run(row, [&](Code code, std::size_t start, std::size_t end) {
      const auto gap = [code](Code other) { return other == code ? -1 : distance(other, code); };
      const auto place = std::ranges::min_element(painted, {}, gap) - painted.begin();
      for (int line = y; line < y + band; ++line)
        std::memset(result.places.ptr(line) + start, static_cast<int>(place), end - start);
      result.values[place].count += band * (end - start);
    });
  }
  return result;
}

}  // namespace redseal::training
