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
  const int width = tile.core.width;
  std::vector<float> row(2 * width);
  float *scores = row.data(), *amounts = row.data() + width;
  for (int y = tile.core.y; y < tile.core.br().y; ++y) {
    const int first = tile.index(tile.core.x, y);
#pragma GCC ivdep
    for (int x = 0; x < width; ++x) {
      const int i = first + x;
      float score = bias;
      features.visit(i, [&](int number, float value) { score += weights[number] * value; });
      // Print hides the ink, so there the perceptron's confidence is the better guess at its amount.
      const float guess = std::min(std::max(0.45F + 0.5F * score, 0.0F), std::min(3 * by_colour[i], 0.95F));
      const float best = amount[i] + (guess - amount[i]) * 0.7F * printed(page[i]);
      scores[x] = score;
      amounts[x] = best * ramp(best, haze, 2 * haze + 0.02F) * kStrongAmount;
    }
    uchar *mask = lifted.mask.ptr(y, tile.core.x), *out = lifted.amount.ptr(y, tile.core.x);
#pragma omp simd
    for (int x = 0; x < width; ++x) {
      mask[x] = scores[x] > 0 ? 255 : 0;
      out[x] = to_byte(amounts[x]);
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
