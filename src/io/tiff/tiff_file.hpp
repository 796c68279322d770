#pragma once

#include <tiffio.h>

#include <cstdint>
#include <string>

#include "io/raster/raster.hpp"
#include "io/shared_library.hpp"
#include "redseal/options.hpp"

#define LIBTIFF(function) REDSEAL_LOADED(redseal::io::libtiff, function)

namespace redseal::io {

const SharedLibrary& libtiff();

/// libtiff's view of a file descriptor, which it does not own. One page at a time is current.
class TiffFile {
 public:
  /// `mode` is TIFFOpen's.
  TiffFile(int descriptor, const std::string& mode);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;
  ~TiffFile();

  TIFF* get() const { return tiff_; }
  std::uint64_t file_size() const;

  /// Where the directories of the pages start, damaged ones too. Thumbnails and masks are no pages.
  std::vector<std::uint64_t> list_pages();
  void select_page(std::uint64_t offset);

  /// A tag of one value, or its default. `Value` is the type that TIFFGetField documents.
  template <class Value>
  Value field(std::uint32_t tag, Value fallback = {}) const {
    LIBTIFF(TIFFGetFieldDefaulted)(tiff_, tag, &fallback);
    return fallback;
  }
  /// Whether the page has the tag.
  template <class... Values>
  bool read_field(std::uint32_t tag, Values&... values) const {
    return LIBTIFF(TIFFGetField)(tiff_, tag, &values...) != 0;
  }
  template <class... Values>
  void set_field(std::uint32_t tag, Values... values) {
    LIBTIFF(TIFFSetField)(tiff_, tag, values...);
  }

  bool tiled() const { return LIBTIFF(TIFFIsTiled)(tiff_) != 0; }
  /// How many strips or tiles the page has.
  std::uint32_t piece_count() const;
  /// Whether the page has more samples than its tags explain.
  bool has_untagged_sample() const { return untagged_sample_; }

  /// Throws unless `succeeded`, and for lost pixels that libtiff only warned of.
  void check_read(bool succeeded) const;
  void check_write(bool succeeded) const;

 private:
  void note(std::string message, bool error);
  double share_present() const;

  TIFF* tiff_ = nullptr;
  std::string cause_;
  bool lost_pixels_ = false;
  bool untagged_sample_ = false;
};

/// The current page.
Raster read_tiff_page(TiffFile& tiff, const ReadOptions& options);

/// Adds an upright raster without loss.
void append_tiff_page(TiffFile& tiff, const Raster& raster);
/// Adds the current page of a file of the same byte order, with its data as it is and without its metadata.
void copy_tiff_page(TiffFile& from, TiffFile& to, const ReadOptions& options);

}  // namespace redseal::io
