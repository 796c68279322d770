#include "io/pdf/image_format.hpp"

#include <algorithm>

#include "io/pdf/rewrite.hpp"
#include "io/pdf/source.hpp"

namespace redseal::io::pdf {
namespace {

/// The name of a colour space, and then its parameters.
std::vector<Object> colour_space(const Object& image) {
  std::vector<Object> space = items(get(image, "/ColorSpace"));
  space.resize(2, Object::newNull());
  return space;
}

int components(const Object& image) {
  const std::vector<Object> space = colour_space(image);
  const std::string family = name_of(space[0]);
  if (family == "/ICCBased") return cv::saturate_cast<std::uint8_t>(number_of(get(space[1], "/N")));
  if (family == "/DeviceN") return static_cast<int>(items(space[1]).size());
  if (family == "/DeviceRGB" || family == "/CalRGB" || family == "/Lab") return 3;
  return family == "/DeviceCMYK" ? 4 : 1;
}

bool remaps_samples(const Object& image) {
  const std::vector<Object> ranges = items(get(image, "/Decode"));
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    if (number_of(ranges[index]) != static_cast<double>(index % 2)) return true;
  }
  return std::ranges::any_of(items(get(image, "/DecodeParms")), [](const Object& parameters) {
    return number_of(get(parameters, "/ColorTransform"), 1) == 0;
  });
}

}  // namespace

cv::Size image_size(const Object& image) {
  const auto side = [&](const char* key) {
    return static_cast<int>(std::clamp<double>(number_of(get(image, key)), 0, std::numeric_limits<int>::max()));
  };
  return {side("/Width"), side("/Height")};
}

bool is_stencil(const Object& image) {
  bool stencil = false;
  return get(image, "/ImageMask").getValueAsBool(stencil) && stencil;
}

bool is_masked(const Object& image) {
  return is_stencil(image) || has(image, "/SMask") || has(image, "/Mask") || number_of(get(image, "/SMaskInData")) != 0;
}

std::vector<Object> layers_of(const Object& image) {
  std::vector<Object> layers{image, get(image, "/SMask"), get(image, "/Mask")};
  std::erase_if(layers, [](Object& layer) { return !layer.isStream(); });
  return layers;
}

Coding coding_of(const Object& image) {
  const std::vector<Object> filters = items(get(image, "/Filter"));
  const std::string last = filters.empty() ? "" : name_of(filters.back());
  if (last == "/DCTDecode" || last == "/DCT") return Coding::jpeg;
  const bool other = last == "/JPXDecode" || last == "/JBIG2Decode" || last == "/CCITTFaxDecode" || last == "/CCF";
  return other ? Coding::other : Coding::samples;
}

std::optional<PlainColours> plain_colours(const Object& image) {
  const std::vector<Object> space = colour_space(image);
  const std::string family = name_of(space[0]);
  const int count = components(image);
  if (family != "/DeviceGray" && family != "/DeviceRGB" && family != "/ICCBased") return {};
  if ((count != 1 && count != 3) || number_of(get(image, "/BitsPerComponent")) != 8 || remaps_samples(image)) return {};
  PlainColours colours{count == 1 ? Space::grey : Space::rgb, {}};
  if (family == "/ICCBased") {
    const std::string profile = decoded(space[1]);
    colours.icc.assign(profile.begin(), profile.end());
  }
  return colours;
}

std::string jpeg_of(Object image) {
  std::string data;
  Sink sink([&](ByteView piece) { data += as_text(piece); });
  if (!image.pipeStreamData(&sink, nullptr, 0, qpdf_dl_none)) fail_damaged(Format::pdf, "an image cannot be read");
  std::vector<Object> filters = items(get(image, "/Filter"));
  filters.pop_back();
  if (filters.empty()) return data;

  // qpdf undoes all of a stream's filters or none.
  std::vector<Object> parameters = items(get(image, "/DecodeParms"));
  parameters.resize(filters.size(), Object::newNull());
  const std::unique_ptr<QPDF> scratch = empty_pdf();
  return decoded(Target(*scratch).stream(
      {{"/Filter", Object::newArray(filters)}, {"/DecodeParms", Object::newArray(parameters)}}, as_bytes(data)));
}

void read_samples(const Object& image, std::uint8_t* into) {
  const cv::Size size = image_size(image);
  const double bits = is_stencil(image) ? 1 : std::clamp(number_of(get(image, "/BitsPerComponent")), 1.0, 16.0);
  const auto wanted = static_cast<std::size_t>(std::ceil(bits * components(image) * size.width / 8) * size.height);
  std::size_t count = 0;
  decode(image, [&](ByteView piece) {
    piece = piece.first(std::min(piece.size(), wanted - count));
    if (into != nullptr) std::ranges::copy(piece, into + count);
    count += piece.size();
  });
  if (count < wanted) fail_truncated(static_cast<double>(count) / static_cast<double>(wanted));
}

}  // namespace redseal::io::pdf
