#include "io/format.hpp"

#include <algorithm>
#include <cctype>
#include <string>

namespace redseal::io {
namespace {

using namespace std::string_view_literals;

struct Naming {
  std::string_view name;
  std::string_view extension;
  std::string_view all_extensions;  ///< Each between spaces.
};

// In the order of Format.
constexpr Naming kNamings[] = {{"JPEG", ".jpg", " jpg jpeg jpe jfif mpo "},
                               {"PNG", ".png", " png "},
                               {"TIFF", ".tif", " tif tiff "},
                               {"WebP", ".webp", " webp "},
                               {"BMP", ".bmp", " bmp dib "},
                               {"JPEG 2000", ".jp2", " jp2 j2k jpf jpx j2c jpeg2000 "},
                               {"HEIC", ".heic", " heic heif hif "},
                               {"PDF", ".pdf", " pdf "}};

constexpr std::string_view kUnsupportedExtensions =
    " ofd doc docx xls xlsx ppt pptx wps odt rtf xps oxps caj ceb djvu djv eml msg ps eps gif avif jxl psd pbm pgm ppm"
    " pnm pcx zip rar 7z tar gz tgz ";

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  Content content;
};

constexpr Signature kSignatures[] = {
    {0, "\xff\xd8\xff", {Format::jpeg, {}}},
    {0, "\x89PNG", {Format::png, {}}},
    {0, "II*\0"sv, {Format::tiff, {}}},
    {0, "MM\0*"sv, {Format::tiff, {}}},
    {0, "II+\0"sv, {Format::tiff, {}}},
    {0, "MM\0+"sv, {Format::tiff, {}}},
    {8, "WEBPVP8", {Format::webp, {}}},
    {0, "\0\0\0\x0cjP  "sv, {Format::jpeg2000, {}}},
    {0, "\xff\x4f\xff\x51", {Format::jpeg2000, {}}},
    {0, "GIF87a", {{}, "GIF"}},
    {0, "GIF89a", {{}, "GIF"}},
    {0, "\0\0\0\x0cJXL "sv, {{}, "JPEG XL"}},
    {0, "8BPS\0"sv, {{}, "Photoshop"}},
    {0, "AT&TFORM", {{}, "DjVu"}},
    {0, "%!PS", {{}, "PostScript"}},
    {0, "{\\rtf", {{}, "RTF"}},
    {0, "Rar!\x1a", {{}, "RAR"}},
    {0, "7z\xbc\xaf", {{}, "7z"}},
    {0, "\x1f\x8b\x08", {{}, "gzip"}},
    {257, "ustar", {{}, "tar"}},
};

bool has_at(std::string_view text, std::size_t offset, std::string_view bytes) {
  return offset <= text.size() && text.substr(offset).starts_with(bytes);
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool lists(std::string_view extensions, std::string_view extension) {
  if (extension.starts_with('.')) extension.remove_prefix(1);
  if (contains(extension, " ")) return false;
  std::string word = ' ' + std::string(extension) + ' ';
  for (char& letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return contains(extensions, word);
}

/// Two letters begin many a text, so the length of the header must fit too.
bool is_bmp(std::string_view start) {
  constexpr std::size_t kLengthOffset = 14;
  constexpr std::string_view kLengths = "\x0c\x10\x28\x34\x38\x40\x6c\x7c";
  return start.starts_with("BM") && has_at(start, kLengthOffset + 1, "\0\0\0"sv) &&
         contains(kLengths, start.substr(kLengthOffset, 1));
}

/// Viewers accept anything before the header, within the first kilobyte. Notes that mention one have no objects.
bool is_pdf(std::string_view start) {
  const std::size_t header = start.substr(0, 1024).find("%PDF-");
  return header == 0 || (header != std::string_view::npos && contains(start.substr(header), " 0 obj"));
}

Content sniff_media_box(std::string_view start) {
  const std::string_view brands = start.substr(0, static_cast<std::uint8_t>(start[3]));
  if (contains(brands, "avif")) return {{}, "AVIF"};
  for (const std::string_view brand : {"heic", "heix", "heim", "heis", "hevc", "mif1"}) {
    if (contains(brands, brand)) return {Format::heic, {}};
  }
  return {};
}

std::string_view zip_kind(std::string_view start) {
  if (contains(start, "OFD.xml") || contains(start, "Doc_0/")) return "OFD";
  if (contains(start, "word/")) return "DOCX";
  if (contains(start, "xl/")) return "XLSX";
  if (contains(start, "ppt/")) return "PPTX";
  return "ZIP";
}

}  // namespace

std::string_view name(Format format) { return kNamings[static_cast<int>(format)].name; }

std::string_view extension(Format format) { return kNamings[static_cast<int>(format)].extension; }

std::optional<Format> parse_format(std::string_view text) {
  for (std::size_t index = 0; index < std::size(kNamings); ++index) {
    if (lists(kNamings[index].all_extensions, text)) return static_cast<Format>(index);
  }
  return {};
}

bool named_as_document(const std::filesystem::path& file) {
  const std::string ending = file.extension();
  return parse_format(ending) || lists(kUnsupportedExtensions, ending);
}

Content sniff(ByteView start) {
  const std::string_view text = as_text(start).substr(0, kSniffedBytes);
  for (const Signature& signature : kSignatures) {
    if (has_at(text, signature.offset, signature.bytes)) return signature.content;
  }
  if (is_bmp(text)) return {Format::bmp, {}};
  if (has_at(text, 4, "ftyp")) return sniff_media_box(text);
  if (text.starts_with("PK\3\4")) return {{}, zip_kind(text)};
  // Old Office files share their signature with Thumbs.db, so only their names tell.
  return is_pdf(text) ? Content{Format::pdf, {}} : Content{};
}

Content sniff_file(const std::filesystem::path& file) { return sniff(read_file(file, kSniffedBytes)); }

}  // namespace redseal::io
