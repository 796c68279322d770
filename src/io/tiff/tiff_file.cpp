#include "io/tiff/tiff_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <unordered_set>

#include "io/damage.hpp"

namespace redseal::io {
namespace {

/// After these warnings, libtiff makes up the pixels that it did not get, or goes on without their profile.
constexpr std::string_view kSignsOfLoss[] = {"Premature end",    "premature end",
                                             "bad Huffman code", "Not enough data",
                                             "Premature EOF",    "IO error during reading of \"ICC Profile"};

std::string message_of(const char* format, va_list arguments) {
  char text[256];
  std::vsnprintf(text, sizeof text, format, arguments);
  return text;
}

}  // namespace

const SharedLibrary& libtiff() {
  static const SharedLibrary library("libtiff.so.6");
  return library;
}

TiffFile::TiffFile(int descriptor, const std::string& mode) {
  const auto on_error = [](TIFF*, void* self, const char*, const char* format, va_list arguments) {
    static_cast<TiffFile*>(self)->note(message_of(format, arguments), true);
    return 1;
  };
  const auto on_warning = [](TIFF*, void* self, const char*, const char* format, va_list arguments) {
    static_cast<TiffFile*>(self)->note(message_of(format, arguments), false);
    return 1;
  };
  TIFFOpenOptions* options = LIBTIFF(TIFFOpenOptionsAlloc)();
  if (options == nullptr) throw std::bad_alloc();
  LIBTIFF(TIFFOpenOptionsSetErrorHandlerExtR)(options, on_error, this);
  LIBTIFF(TIFFOpenOptionsSetWarningHandlerExtR)(options, on_warning, this);
  lseek(descriptor, 0, SEEK_SET);
  tiff_ = LIBTIFF(TIFFFdOpenExt)(descriptor, "image", mode.c_str(), options);
  LIBTIFF(TIFFOpenOptionsFree)(options);
  if (mode.starts_with('w')) check_write(tiff_ != nullptr);
  if (tiff_ == nullptr) fail_damaged(Format::tiff, cause_);
}

TiffFile::~TiffFile() { LIBTIFF(TIFFCleanup)(tiff_); }

std::uint64_t TiffFile::file_size() const { return LIBTIFF(TIFFGetSizeProc)(tiff_)(LIBTIFF(TIFFClientdata)(tiff_)); }

std::vector<std::uint64_t> TiffFile::list_pages() {
  std::vector<std::uint64_t> pages;
  std::vector<std::uint64_t> others;
  std::unordered_set<std::uint64_t> seen = {0};
  while (LIBTIFF(TIFFLastDirectory)(tiff_) == 0) {
    const bool intact = LIBTIFF(TIFFReadDirectory)(tiff_) != 0;
    const std::uint64_t offset = LIBTIFF(TIFFCurrentDirOffset)(tiff_);
    if (!seen.insert(offset).second) break;
    const bool other =
        intact && (field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
    (other ? others : pages).push_back(offset);
  }
  if (pages.empty() && others.empty()) fail_damaged(Format::tiff, "it has no pages");
  return pages.empty() ? others : pages;
}

void TiffFile::select_page(std::uint64_t offset) {
  cause_.clear();
  lost_pixels_ = untagged_sample_ = false;
  if (offset >= file_size()) throw Error("the file ends before this page");
  const bool selected = LIBTIFF(TIFFSetSubDirectory)(tiff_, offset) != 0;
  if (lost_pixels_ || (!selected && cause_.starts_with("IO error")))
    throw Error("the file ends within this page's tags");
  if (!selected) fail_damaged(Format::tiff, cause_);
  cause_.clear();
}

std::uint32_t TiffFile::piece_count() const {
  return tiled() ? LIBTIFF(TIFFNumberOfTiles)(tiff_) : LIBTIFF(TIFFNumberOfStrips)(tiff_);
}

void TiffFile::note(std::string message, bool error) {
  const auto says = [&](std::string_view words) { return message.find(words) != std::string::npos; };
  const bool loss = std::ranges::any_of(kSignsOfLoss, says);
  lost_pixels_ |= loss;
  untagged_sample_ |= says("ExtraSamples doesn't match");
  if ((error || loss) && cause_.empty()) cause_ = std::move(message);
}

double TiffFile::share_present() const {
  const auto size = static_cast<double>(file_size());
  double present = 0;
  double total = 0;
  for (std::uint32_t piece = 0, count = piece_count(); piece < count; ++piece) {
    const auto offset = static_cast<double>(LIBTIFF(TIFFGetStrileOffset)(tiff_, piece));
    const auto length = static_cast<double>(LIBTIFF(TIFFGetStrileByteCount)(tiff_, piece));
    present += std::clamp(size - offset, 0.0, length);
    total += length;
  }
  return total > 0 ? present / total : 1;
}

void TiffFile::check_read(bool succeeded) const {
  if (succeeded && !lost_pixels_) return;
  if (const double share = share_present(); share < 1) fail_truncated(share);
  fail_damaged(Format::tiff, cause_.empty() ? "its tags contradict each other" : cause_);
}

void TiffFile::check_write(bool succeeded) const {
  if (!succeeded) throw Error("cannot write a TIFF: " + (errno != 0 ? last_cause() : cause_));
}

}  // namespace redseal::io
