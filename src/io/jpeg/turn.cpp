#include <utility>

#include "io/jpeg/codec.hpp"

namespace redseal::io {
namespace {

/// Where each coefficient of an upright block is in the stored one.
int stored_position(int position, Orientation orientation) {
  return swaps_sides(orientation) ? position % DCTSIZE * DCTSIZE + position / DCTSIZE : position;
}

Blocks upright_blocks(const Blocks& stored, Orientation orientation) {
  int positions[DCTSIZE2];
  int signs[DCTSIZE2];
  for (int i = 0; i < DCTSIZE2; ++i) {
    positions[i] = stored_position(i, orientation);
    // Mirroring negates the odd frequencies.
    const int half_turns = (reverses_x(orientation) ? i % DCTSIZE : 0) + (reverses_y(orientation) ? i / DCTSIZE : 0);
    signs[i] = half_turns % 2 == 0 ? 1 : -1;
  }
  const cv::Size size = turned(stored.memory.size(), orientation);
  Blocks result(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const cv::Rect place = to_stored({x, y, 1, 1}, size, orientation);
      const JCOEF* from = stored.rows[place.y][place.x];
      JCOEF* to = result.rows[y][x];
      for (int i = 0; i < DCTSIZE2; ++i) to[i] = static_cast<JCOEF>(signs[i] * from[positions[i]]);
    }
  }
  return result;
}

void swap_sides(JpegEncoder& encoder) {
  std::swap(encoder.image_width, encoder.image_height);
  for (int c = 0; c < encoder.num_components; ++c) {
    std::swap(encoder.comp_info[c].h_samp_factor, encoder.comp_info[c].v_samp_factor);
  }
  for (JQUANT_TBL* table : encoder.quant_tbl_ptrs) {
    if (table == nullptr) continue;
    const JQUANT_TBL stored = *table;
    for (int i = 0; i < DCTSIZE2; ++i) table->quantval[i] = stored.quantval[stored_position(i, Orientation::transpose)];
  }
}

}  // namespace

bool can_turn_upright(const JpegDecoder& jpeg) {
  const Orientation orientation = jpeg.tags().orientation;
  const cv::Size page = turned(jpeg.size(), orientation);
  const cv::Size unit = turned(cv::Size(jpeg.max_h_samp_factor, jpeg.max_v_samp_factor), orientation) * DCTSIZE;
  return (!reverses_x(orientation) || page.width % unit.width == 0) &&
         (!reverses_y(orientation) || page.height % unit.height == 0);
}

void turn_upright(JpegEncoder& encoder, std::deque<Blocks>& blocks, Orientation orientation) {
  if (orientation == Orientation::upright) return;
  if (swaps_sides(orientation)) swap_sides(encoder);
  for (Blocks& component : blocks) component = upright_blocks(component, orientation);
}

}  // namespace redseal::io
