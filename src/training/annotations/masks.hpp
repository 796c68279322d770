#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "image/page.hpp"
#include "io/mask_image.hpp"
#include "training/annotations/classes.hpp"
#include "training/annotations/legend.hpp"

namespace redseal::training {

/// What the name and the folders of an image file say about it.
struct MaskName {
  std::string image;  ///< The name of the image that it belongs to, without an extension.
  bool scribbles = false;
  bool certain = true;  ///< Otherwise it is a mask only if that image exists.
};

/// Empty for an ordinary page. `file` is relative to the data folder.
std::optional<MaskName> mask_name(const std::filesystem::path& file);

/// A PixelLabel for each pixel of a mask of `page`. Throws Error, listing its values, if the ink is unclear.
cv::Mat mask_labels(const io::MaskImage& image, const Page& page, const Legend& legend, const Classes& classes);

/// The same for scribbles, whose unpainted pixels are kUnknown.
cv::Mat scribble_labels(const io::MaskImage& image, const Classes& classes);

}  // namespace redseal::training
