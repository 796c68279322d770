// The speed limit: decodes JPEG files to strips of raw YCbCr, one file per core, and looks for nothing.
// Usage: bench-decode JPEG...
#include <cstdio>
#include <cstdlib>
#include <vector>

// jpeglib.h needs FILE.
#include <jpeglib.h>

#include "on_all_cores.hpp"

namespace {

void decode(const char* path) {
  std::FILE* file = std::fopen(path, "rb");
  if (file == nullptr) {
    std::perror(path);
    std::_Exit(1);
  }
  jpeg_error_mgr errors{};
  jpeg_decompress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_decompress(&jpeg);
  jpeg_stdio_src(&jpeg, file);
  jpeg_read_header(&jpeg, TRUE);
  jpeg.raw_data_out = TRUE;
  jpeg_start_decompress(&jpeg);

  const JDIMENSION rows = jpeg.max_v_samp_factor * DCTSIZE;
  const JDIMENSION columns = jpeg.output_width + jpeg.max_h_samp_factor * DCTSIZE;
  std::vector<JSAMPARRAY> strips(jpeg.num_components);
  for (JSAMPARRAY& strip : strips) {
    strip = jpeg.mem->alloc_sarray(reinterpret_cast<j_common_ptr>(&jpeg), JPOOL_IMAGE, columns, rows);
  }
  while (jpeg.output_scanline < jpeg.output_height) jpeg_read_raw_data(&jpeg, strips.data(), rows);
  jpeg_destroy_decompress(&jpeg);
  std::fclose(file);
}

}  // namespace

int main(int argc, char** argv) {
  on_all_cores(1, argc, [&](int i) { decode(argv[i]); });
}
