#include "ink/lift.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "image/vectorised.hpp"

namespace redseal {
namespace {

[[gnu::always_inline]] inline uchar to_byte(float value) {
  return static_cast<uchar>(static_cast<int>(std::min(std::max(value + 0.5F, 0.0F), 255.0F)));
}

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
      const float guess = std::min(std::max(0.45F + 0.4F * score, 0.0F), std::min(3 * by_colour[i], 0.95F));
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

/// Moves `value` toward 0 by `by`.
[[gnu::always_inline]] inline float shrunk(float value, float by) { return value - std::min(std::max(value, -by), by); }

/// Divides the ink out of the darkness, and takes its colour out altogether, with the halo that JPEG gave it.
REDSEAL_VECTORISED void restore(const Separation& tile, const SealInk& ink, Lifted& lifted) {
  const Shade strong = ink.strong;
  const float halo = ink.ground + 0.01F;
  const int width = tile.core.width;
  for (int y = tile.core.y; y < tile.core.br().y; ++y) {
    const int i = tile.index(tile.core.x, y);
    const float *dark = tile.dark[0] + i, *colour = tile.colour[0] + i, *other = tile.other_colour[0] + i;
    const float *amount = tile.amount[0] + i, *near = tile.near_colour[0] + i, *wide = tile.wide_colour[0] + i;
    const float *blue = tile.paper[0][0] + i, *green = tile.paper[1][0] + i, *red = tile.paper[2][0] + i;
    uchar *out = lifted.beneath.ptr(y, tile.core.x), *changed = lifted.changed.ptr(y, tile.core.x);
#pragma GCC ivdep
    for (int x = 0; x < width; ++x) {
      const float inked = ramp(std::max(near[x], wide[x]), halo, halo + 0.04F);
      const float light = (1 - dark[x]) / (1 - inked * amount[x] * strong.dark);
      // Colour far from the ink's is a pen's or the form's; a little is noise.
      const float noise = 0.06F + 0.12F * std::max(near[x], 0.0F);
      const float along = colour[x] + inked * (std::min(colour[x] + noise, 0.0F) - colour[x]);
      const float across = shrunk(other[x], inked * noise);
      const Shade shade{1 - std::min(light, std::max(1 - dark[x], 1.0F)),
                        along * strong.blueness + across * strong.redness,
                        along * strong.redness - across * strong.blueness};
      out[3 * x] = to_byte(shade.blue() * blue[x]);
      out[3 * x + 1] = to_byte(shade.green() * green[x]);
      out[3 * x + 2] = to_byte(shade.red() * red[x]);
      changed[x] = inked > 0 ? 255 : 0;
    }
  }
}

}  // namespace

Lifted lift_ink(const cv::Mat& bgr, const cv::Mat& zone, const SealInk& ink, const PixelModel& model, bool beneath) {
  Lifted lifted{cv::Mat::zeros(bgr.size(), CV_8U), cv::Mat::zeros(bgr.size(), CV_8U), {}, {}};
  if (beneath) {
    lifted.beneath = bgr.clone();
    lifted.changed = cv::Mat::zeros(bgr.size(), CV_8U);
  }
  separate(bgr, zone, ink, [&](const Separation& tile) {
    classify(tile, ink, model, lifted);
    if (beneath) restore(tile, ink, lifted);
  });
  return lifted;
}

}  // namespace redseal
