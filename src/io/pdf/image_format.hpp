#pragma once

#include <optional>

#include "io/pdf/objects.hpp"
#include "io/raster/colour.hpp"

// How an image object stores its pixels.
namespace redseal::io::pdf {

/// The width and height that its dictionary states.
cv::Size image_size(const Object& image);
/// Whether it has no colours of its own, and marks where the current colour is painted.
bool is_stencil(const Object& image);
/// Whether other things show through it.
bool is_masked(const Object& image);
/// The image and its masks.
std::vector<Object> layers_of(const Object& image);

enum class Coding {
  samples,  ///< At most deflated, or the like.
  jpeg,
  other,  ///< JPEG 2000, JBIG2 or CCITT, which only Poppler decodes.
};
Coding coding_of(const Object& image);

struct PlainColours {
  Space space;
  Bytes icc;
};
/// Set if the samples are 8-bit grey or RGB, and mean what they say.
std::optional<PlainColours> plain_colours(const Object& image);

/// For Coding::jpeg: the JPEG file.
std::string jpeg_of(Object image);
/// For Coding::samples: throws unless they are all there. They go to `into`, if that is not null.
void read_samples(const Object& image, std::uint8_t* into);

}  // namespace redseal::io::pdf
