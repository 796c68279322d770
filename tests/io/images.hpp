#pragma once

#include <gtest/gtest.h>

#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "io/codecs.hpp"
#include "io/document.hpp"
#include "redseal/error.hpp"

// Small pages in many formats, and ways to compare them.

namespace redseal::test {

constexpr io::Format kImageFormats[] = {io::Format::jpeg, io::Format::png,      io::Format::tiff, io::Format::webp,
                                        io::Format::bmp,  io::Format::jpeg2000, io::Format::heic};

/// Soft BGR colours that lossy formats keep well, different in every corner.
cv::Mat picture(cv::Size size = {96, 64}, std::uint64_t seed = 1);
cv::Mat noise(cv::Size size, int type, std::uint64_t seed = 1);
/// The largest difference, or infinity if the sizes or types differ.
double difference(const cv::Mat& a, const cv::Mat& b);

io::Bytes opencv_file(const std::string& extension, const cv::Mat& image, const std::vector<int>& parameters = {});
/// As redseal writes it, in any format but PDF.
io::Bytes saved(io::Format format, const io::Raster& raster);
io::Bytes tiff_file(const std::vector<io::Raster>& pages, const std::string& mode = "w");
/// The JPEG with an EXIF block of this orientation, which ends in a short `remark`.
io::Bytes with_exif(io::Bytes jpeg, int orientation, const std::string& remark = {});
/// An RGB profile with wide primaries.
io::Bytes wide_profile(double gamma = 1.8);

cv::Mat pixels_of(const io::Bytes& file, int page = 0);
/// Replaces a diagonal band of `area`.
Patch grey_patch(cv::Rect area);
cv::Mat patched(const cv::Mat& page, const Patch& patch);
io::Bytes cleaned(const io::Bytes& file, io::Format output, const std::vector<Patch>& patches, int page = 0);

inline bool contains(const io::Bytes& file, io::ByteView part) {
  return io::as_text(file).find(io::as_text(part)) != std::string_view::npos;
}

template <class Action>
testing::AssertionResult fails_with(std::string_view words, Action action) {
  try {
    action();
  } catch (const Error& error) {
    if (std::string_view(error.what()).find(words) != std::string_view::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the error is: " << error.what();
  }
  return testing::AssertionFailure() << "there is no error";
}

}  // namespace redseal::test
