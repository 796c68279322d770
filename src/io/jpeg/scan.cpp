#include "io/jpeg/scan.hpp"

namespace redseal::io {

Scan::Scan(JpegDecoder& jpeg) : jpeg_(jpeg) {
  jpeg_start_decompress(&jpeg);
  for (int c = 0; c < jpeg.num_components; ++c) {
    const jpeg_component_info& component = jpeg.comp_info[c];
    blocks.emplace_back(
        cv::Size(static_cast<int>(jpeg.MCUs_per_row) * component.h_samp_factor, component.v_samp_factor));
  }
}

void Scan::decode_row(const std::array<const uchar*, 3>& samples) {
  std::array<JBLOCKROW, D_MAX_BLOCKS_IN_MCU> unit{};
  std::array<int, D_MAX_BLOCKS_IN_MCU> strides{};
  for (int place = 0, count = 0; place < jpeg_.comps_in_scan; ++place) {
    const jpeg_component_info& component = *jpeg_.cur_comp_info[place];
    for (JBLOCKROW row : blocks[component.component_index].rows) {
      for (int x = 0; x < component.h_samp_factor; ++x, ++count) {
        unit[count] = row + x;
        strides[count] = component.h_samp_factor;
      }
    }
  }
  const int luma_blocks = jpeg_.blocks_in_MCU - 2;
  for (JDIMENSION column = 0; column < jpeg_.MCUs_per_row; ++column) {
    for (int i = 0; i < luma_blocks; ++i) __builtin_prefetch(samples[0] + (column * luma_blocks + i) * DCTSIZE2, 1, 2);
    for (const int c : {1, 2}) __builtin_prefetch(samples[c] + column * DCTSIZE2, 1, 2);
    jpeg_.entropy->decode_mcu(&jpeg_, unit.data());
    for (int i = 0; i < jpeg_.blocks_in_MCU; ++i) unit[i] += strides[i];
  }
  if (++jpeg_.input_iMCU_row == jpeg_.total_iMCU_rows) jpeg_.inputctl->finish_input_pass(&jpeg_);
}

}  // namespace redseal::io
