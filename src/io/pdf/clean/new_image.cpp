#include "io/pdf/clean/new_image.hpp"

#include <opencv2/imgproc.hpp>

#include "io/pdf/image_format.hpp"
#include "io/pdf/read_page.hpp"

namespace redseal::io::pdf {
namespace {

/// Leaves out /Alternates and /Metadata, which may hold other pictures of the seal.
NewImage in_place_of(const Object& image, NewImage made) {
  for (const char* key : {"/Interpolate", "/Intent", "/OC", "/StructParent"}) made.dictionary[key] = get(image, key);
  return made;
}

Entries sized(cv::Size size, int bits) {
  return {{"/Width", Object::newInteger(size.width)},
          {"/Height", Object::newInteger(size.height)},
          {"/BitsPerComponent", Object::newInteger(bits)}};
}

NewImage new_stencil(const cv::Mat& alpha) {
  const std::size_t row_bytes = (alpha.cols + 7) / 8;
  NewImage made{sized(alpha.size(), 1), Bytes(row_bytes * alpha.rows), {}};
  made.dictionary["/ImageMask"] = Object::newBool(true);
  for (int y = 0; y < alpha.rows; ++y) {
    const uchar* row = alpha.ptr(y);
    for (int x = 0; x < alpha.cols; ++x) {
      if (row[x] < 0x80) made.data[y * row_bytes + x / 8] |= 0x80 >> (x % 8);  // A set bit is not painted.
    }
  }
  return made;
}

}  // namespace

NewImage new_image(const cv::Mat& samples) {
  CV_Assert(samples.isContinuous());
  NewImage made{sized(samples.size(), 8), Bytes(samples.data, samples.data + samples.total() * samples.elemSize()), {}};
  made.dictionary["/ColorSpace"] = Object::newName(samples.channels() == 1 ? "/DeviceGray" : "/DeviceRGB");
  return made;
}

NewImage patched_image(const Object& image, Orientation orientation, std::span<const Patch> patches) {
  if (const std::optional<JpegOverrides> overrides = as_plain_jpeg(image, orientation)) {
    NewImage made{sized(image_size(image), 8), patch_jpeg(as_bytes(jpeg_of(image)), patches, *overrides), {}};
    made.dictionary["/Filter"] = Object::newName("/DCTDecode");
    made.dictionary["/ColorSpace"] = get(image, "/ColorSpace");
    return in_place_of(image, std::move(made));
  }
  Raster raster = read_raster(image, orientation);
  apply_patches(raster, patches);
  NewImage made = new_image(raster.samples);
  if (has_plain_samples(image)) made.dictionary["/ColorSpace"] = get(image, "/ColorSpace");
  return in_place_of(image, std::move(made));
}

NewImage masked_image(const Object& image, const cv::Mat& bgra) {
  cv::Mat alpha;
  cv::extractChannel(bgra, alpha, 3);
  if (is_stencil(image)) return in_place_of(image, new_stencil(alpha));
  cv::Mat rgb;
  cv::cvtColor(bgra, rgb, cv::COLOR_BGRA2RGB);
  rgb.setTo(cv::Scalar::all(255), alpha == 0);
  NewImage made = new_image(rgb);
  made.soft_mask = std::make_shared<NewImage>(new_image(alpha));
  return in_place_of(image, std::move(made));
}

}  // namespace redseal::io::pdf
