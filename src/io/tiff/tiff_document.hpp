#pragma once

#include <filesystem>
#include <memory>

#include "io/document.hpp"

namespace redseal::io {

/// Reads only the list of pages. The file stays open, and is never held in memory whole.
std::unique_ptr<Document> open_tiff(const std::filesystem::path& file, const ReadOptions& options);
std::unique_ptr<Document> open_tiff(ByteView bytes, const ReadOptions& options);

/// Writes the rasters of a document of any length as a TIFF or a PDF.
std::unique_ptr<Cleaner> multipage_cleaner(Document& document, Format output);

}  // namespace redseal::io
