#pragma once

#include <functional>
#include <opencv2/core.hpp>

namespace redseal::io {

class JpegDecoder;

/// A JPEG's YCbCr samples before upsampling.
struct Planes {
  cv::Mat luma;
  cv::Mat blue;
  cv::Mat red;
  cv::Size subsampling;  ///< Luma samples for each chroma sample: 1 or 2 each way.
};

/// Whether this is YCbCr in one of the usual subsamplings.
bool has_planes(const JpegDecoder& jpeg);
/// `on_rows` is told from time to time how many rows of the picture are decoded, and at last of all or a few more.
Planes read_planes(JpegDecoder& jpeg, const std::function<void(const Planes&, int)>& on_rows);

}  // namespace redseal::io
