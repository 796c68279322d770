#include "io/images.hpp"

#include <cmath>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "io/byte_order.hpp"
#include "io/raster/lcms.hpp"
#include "io/tiff/tiff_file.hpp"
#include "support/temp_folder.hpp"

namespace redseal::test {

using io::Bytes;

cv::Mat picture(cv::Size size, std::uint64_t seed) {
  cv::Mat result;
  cv::resize(noise({3, 3}, CV_8UC3, seed) / 2 + cv::Scalar::all(90), result, size);
  return result;
}

cv::Mat noise(cv::Size size, int type, std::uint64_t seed) {
  cv::Mat result(size, type);
  cv::RNG(seed).fill(result, cv::RNG::UNIFORM, 0, result.depth() == CV_8U ? 0x100 : 0x10000);
  return result;
}

double difference(const cv::Mat& a, const cv::Mat& b) {
  return a.size() == b.size() && a.type() == b.type() ? cv::norm(a, b, cv::NORM_INF) : HUGE_VAL;
}

Bytes opencv_file(const std::string& extension, const cv::Mat& image, const std::vector<int>& parameters) {
  Bytes file;
  cv::imencode(extension, image, file, parameters);
  return file;
}

Bytes saved(io::Format format, const io::Raster& raster) {
  return format == io::Format::tiff ? tiff_file({raster}) : io::encode(format, raster);
}

Bytes tiff_file(const std::vector<io::Raster>& pages, const std::string& mode) {
  const TempFolder folder;
  const io::AtomicFile file(folder / "pages.tif");
  io::TiffFile tiff(file.descriptor(), mode);
  for (const io::Raster& page : pages) {
    tiff.set_field(TIFFTAG_ORIENTATION, static_cast<int>(page.tags.orientation));
    tiff.set_field(TIFFTAG_ARTIST, "the scanner's owner");
    io::append_tiff_page(tiff, page);
  }
  return io::read_file(file.temporary());
}

Bytes with_exif(Bytes jpeg, int orientation, const std::string& remark) {
  using namespace std::string_literals;
  const std::string exif =
      "Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0"s + static_cast<char>(orientation) + "\0\0\0\0\0\0"s + remark;
  const std::string segment = "\xff\xe1\0"s + static_cast<char>(exif.size() + 2) + exif;
  jpeg.insert(jpeg.begin() + 2, segment.begin(), segment.end());
  return jpeg;
}

Bytes wide_profile(double gamma) {
  const cmsCIExyY white{0.3127, 0.329, 1};
  const cmsCIExyYTRIPLE primaries{{0.68, 0.32, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};
  cmsToneCurve* curve = cmsBuildGamma(nullptr, gamma);
  cmsToneCurve* const curves[] = {curve, curve, curve};
  const io::Profile profile(cmsCreateRGBProfile(&white, &primaries, curves));
  cmsFreeToneCurve(curve);
  Bytes icc(4096);
  cmsUInt32Number length = icc.size();
  cmsSaveProfileToMem(profile.get(), icc.data(), &length);
  icc.resize(io::big_endian(io::ByteView(icc).first(4)));
  return icc;
}

cv::Mat pixels_of(const Bytes& file, int page) {
  const std::unique_ptr<Page> pixels = io::open_document(file)->page(page);
  return pixels->read(pixels->bounds(), 1).clone();
}

Patch grey_patch(cv::Rect area) {
  Patch patch{area, cv::Mat(area.size(), CV_8UC3, cv::Scalar::all(150)), cv::Mat::zeros(area.size(), CV_8U)};
  cv::line(patch.changed, {0, 0}, {area.width, area.height}, 255, area.height / 2);
  return patch;
}

cv::Mat patched(const cv::Mat& page, const Patch& patch) {
  cv::Mat result = page.clone();
  patch.pixels.copyTo(result(patch.area), patch.changed);
  return result;
}

Bytes cleaned(const Bytes& file, io::Format output, const std::vector<Patch>& patches, int page) {
  const TempFolder folder;
  const auto document = io::open_document(file);
  const auto cleaner = document->cleaner(output);
  if (!patches.empty()) cleaner->clean_page(page, *document->page(page), patches);
  cleaner->write(folder / "clean");
  return io::read_file(folder / "clean");
}

}  // namespace redseal::test

// x265 loses a few kilobytes with each image that it encodes. Poppler finds fonts with Fontconfig, whose settings are
// reachable only through offsets and so look leaked.
extern "C" const char* __lsan_default_suppressions() { return "leak:libx265\nleak:libfontconfig"; }
