#include "ink/lift.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "ink/restore.hpp"
#include "ink/rules.hpp"
#include "vectorised.hpp"

namespace redseal {
namespace {

REDSEAL_VECTORISED void classify(const Separation& tile, const SealInk& ink, const PixelModel& model, Lifted& lifted) {
  std::array<float, kPixelFeatures> weights{};
  std::ranges::copy(model.linear.weights, weights.begin());
  const auto bias = static_cast<float>(model.linear.bias);
  const PixelFeatures features(tile);
  const float *page = tile.page[0], *amount = tile.amount[0], *by_colour = tile.by_colour[0];
  const float haze = ink.ground + 0.02F;
  // For each pixel of some whole rows, the amount in the lowest byte and the mask in the next.
  constexpr int kRowsAtOnce = 8;
  const int width = tile.area.width;
  cv::Mat_<int> rows(kRowsAtOnce, width);
  int* verdicts = rows[0];
  for (int top = tile.core.y; top < tile.core.br().y; top += kRowsAtOnce) {
    const int count = std::min(kRowsAtOnce, tile.core.br().y - top);
    const std::ptrdiff_t first = tile.index(tile.area.x, top);
    in_whole_vectors<16>(count * width, [&](std::ptrdiff_t x) {
      const std::ptrdiff_t i = first + x;
      float score = bias;
      int number = 0;
      features.visit(i, [&](float factor, float value, auto... values) {
        float sum = weights[number++] * value;
        ((sum += weights[number++] * values), ...);
        score += factor * sum;
      });
      // Print hides the ink, so there the perceptron's confidence is the better guess at its amount.
      const float guess = lesser(greater(0.45F + 0.5F * score, 0), lesser(3 * by_colour[i], 0.95F));
      const float best = amount[i] + (guess - amount[i]) * 0.7F * printed(page[i]);
      verdicts[x] = to_level(best * ramp(best, haze, 2 * haze + 0.02F) * kStrongAmount) | (score > 0 ? 0xff00 : 0);
    });
    for (int y = 0; y < count; ++y) {
      const int* core = rows[y] + tile.core.x - tile.area.x;
      uchar *mask = lifted.mask.ptr(top + y, tile.core.x), *out = lifted.amount.ptr(top + y, tile.core.x);
      in_whole_vectors(tile.core.width, [&](std::ptrdiff_t x) {
        mask[x] = static_cast<uchar>(core[x] >> 8);
        out[x] = static_cast<uchar>(core[x]);
      });
    }
  }
}

}  // namespace

Lifted lift_ink(const cv::Mat& bgr, const SealInk& ink, const PixelModel& model, bool beneath) {
  Lifted lifted{cv::Mat(bgr.size(), CV_8U), cv::Mat(bgr.size(), CV_8U), {}, {}};
  std::optional<Restoration> restoration;
  if (beneath) restoration.emplace(bgr.size(), ink);
  separate(bgr, ink, [&](const Separation& tile) {
    classify(tile, ink, model, lifted);
    if (restoration) restoration->add(tile);
  });
  if (restoration) {
    lifted.beneath = restoration->finish();
    lifted.changed = restoration->changed();
  }
  if (const Rules rules = find_rules(lifted.amount); !rules.all.empty()) {
    lifted.mask.setTo(0, rules.bare);
    lifted.amount.setTo(0, rules.bare);
    if (restoration) lifted.changed.setTo(0, rules.all);
  }
  return lifted;
}

}  // namespace redseal
