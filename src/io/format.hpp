#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "io/files.hpp"

namespace redseal::io {

enum class Format { jpeg, png, tiff, webp, bmp, jpeg2000, heic, pdf };

/// For messages: "JPEG 2000".
std::string_view name(Format format);
/// The usual one, with its dot: ".jpg".
std::string_view extension(Format format);
/// From an extension in any case, with or without its dot: "jpg", ".JPEG", "tiff", "jpeg2000".
std::optional<Format> parse_format(std::string_view text);
/// Whether the extension is that of an image or a document, supported or not. Such a file is reported if unreadable.
bool named_as_document(const std::filesystem::path& file);

/// What a file is by its content.
struct Content {
  std::optional<Format> format;  ///< Set if redseal reads it.
  std::string_view unsupported;  ///< Else the name of the format, if it holds pages or files: "OFD", "ZIP", "GIF".

  bool is_document() const { return format || !unsupported.empty(); }
};

/// How much of a file's start sniff() looks at.
constexpr std::size_t kSniffedBytes = 4096;

Content sniff(ByteView start);
/// Throws Error if the file cannot be read.
Content sniff_file(const std::filesystem::path& file);

}  // namespace redseal::io
