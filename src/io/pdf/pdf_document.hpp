#pragma once

#include <filesystem>
#include <memory>

#include "io/document.hpp"

namespace redseal::io {

/// Reads only the list of pages. The file stays open, and is never held in memory whole.
std::unique_ptr<Document> open_pdf(const std::filesystem::path& file, const ReadOptions& options = {});
std::unique_ptr<Document> open_pdf(Bytes bytes, const ReadOptions& options = {});

}  // namespace redseal::io
