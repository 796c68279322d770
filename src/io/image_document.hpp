#pragma once

#include <memory>

#include "io/codecs.hpp"
#include "io/document.hpp"

namespace redseal::io {

/// A file of one page. Of an animation or a collection, that is the main image.
std::unique_ptr<Document> open_image(Format format, Bytes file, const ReadOptions& options);

/// Writes a document of one page in a format of one image to a file.
std::unique_ptr<Cleaner> image_cleaner(Document& document, Format output, Loss loss);

}  // namespace redseal::io
