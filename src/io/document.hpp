#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "image/page.hpp"
#include "io/files.hpp"
#include "io/format.hpp"
#include "redseal/options.hpp"

namespace redseal::io {

struct Raster;

/// Writes a copy of a document without its seals.
class Cleaner {
 public:
  virtual ~Cleaner() = default;

  /// Takes the seals off page `index` (from 0), which `page` was read from. Pages never named are copied as they are.
  virtual void clean_page(int index, const Page& page, std::span<const Patch> patches) = 0;
  /// Writes the document to `file`, atomically. Returns what the user should know, such as that signatures were
  /// removed.
  virtual std::vector<std::string> write(const std::filesystem::path& file) = 0;
};

/// An opened file of one or more pages. Used from one thread at a time. Every failure is an Error that names the
/// cause but not the file.
class Document {
 public:
  virtual ~Document() = default;

  virtual Format format() const = 0;
  virtual int page_count() const = 0;
  /// Decodes page `index` (from 0) whole, or throws. The page may outlive the document.
  virtual std::unique_ptr<Page> page(int index) = 0;
  /// The same page with the samples that the file stores. Unless overridden, page() in sRGB.
  virtual Raster raster(int index);
  /// The cleaner must not outlive the document. Unless overridden, it encodes each raster() anew.
  virtual std::unique_ptr<Cleaner> cleaner(Format output);
};

/// Knows the format by content, whatever the name.
std::unique_ptr<Document> open_document(const std::filesystem::path& file, const ReadOptions& options = {});
std::unique_ptr<Document> open_document(Bytes bytes, const ReadOptions& options = {});

/// The upright raster of a page with its patches laid over it.
Raster cleaned_raster(Document& document, int index, std::span<const Patch> patches);

/// Throws if a page of this many pixels is over the limit. Readers call it before they allocate.
void check_page_size(double width, double height, const ReadOptions& options);

}  // namespace redseal::io
