#pragma once

#include <memory>
#include <opencv2/core.hpp>
#include <optional>
#include <span>

#include "image/page.hpp"
#include "io/files.hpp"
#include "io/orientation.hpp"
#include "redseal/options.hpp"

namespace redseal::io {

/// What a container, such as a PDF, says in place of the JPEG's own tags.
struct JpegOverrides {
  std::optional<Orientation> orientation;
  std::optional<Bytes> icc;  ///< An empty profile means sRGB.
  std::optional<Dpi> dpi;
};

/// Decodes the whole image, or throws. The page does not refer to `jpeg`.
std::unique_ptr<Page> open_jpeg(ByteView jpeg, const ReadOptions& options = {}, const JpegOverrides& overrides = {});

/// The JPEG with patches made on the page that open_jpeg() gives for the same overrides. Blocks that no patch changes
/// keep their coefficients. Of the metadata, only the DPI and the colour profile remain, not the orientation.
Bytes patch_jpeg(ByteView jpeg, std::span<const Patch> patches, const JpegOverrides& overrides = {});

/// 8-bit grey or BGR. From quality 90 up, colour is not subsampled.
Bytes encode_jpeg(const cv::Mat& image, int quality, std::optional<double> dpi = {});

}  // namespace redseal::io
