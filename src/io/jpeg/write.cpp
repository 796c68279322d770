#include "io/codecs.hpp"
#include "io/jpeg/codec.hpp"

namespace redseal::io {
namespace {

constexpr int kFullChromaQuality = 90;

}  // namespace

Bytes encode_jpeg(Raster raster, int quality) {
  raster = flattened(std::move(raster));
  JpegEncoder jpeg;
  jpeg.image_width = raster.samples.cols;
  jpeg.image_height = raster.samples.rows;
  jpeg.input_components = raster.samples.channels();
  jpeg.in_color_space = raster.space == Space::grey ? JCS_GRAYSCALE : raster.space == Space::rgb ? JCS_RGB : JCS_CMYK;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  if (quality >= kFullChromaQuality) jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
  // libjpeg gives CMYK an Adobe marker, which stands for inverted samples.
  return jpeg.write_samples(raster.space == Space::cmyk ? cv::Mat(~raster.samples) : raster.samples, raster.tags);
}

Bytes encode_jpeg(const cv::Mat& image, int quality, std::optional<double> dpi) {
  return encode_jpeg(raster_from_mat(image, dpi), quality);
}

}  // namespace redseal::io
