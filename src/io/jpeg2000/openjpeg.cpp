#include "io/jpeg2000/openjpeg.hpp"

#include <openjpeg.h>

#include <algorithm>
#include <memory>
#include <opencv2/imgproc.hpp>
#include <string>

#include "io/damage.hpp"
#include "io/document.hpp"
#include "io/shared_library.hpp"

#define OPENJPEG(function) REDSEAL_LOADED(libopenjpeg, function)

namespace redseal::io {
namespace {

constexpr unsigned kMostComponents = 5;  ///< CMYK with alpha.
constexpr unsigned kMostBits = 16;
constexpr std::size_t kProfileSpaceOffset = 16;

const SharedLibrary& libopenjpeg() {
  static const SharedLibrary library("libopenjp2.so.7");
  return library;
}

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

struct Cursor {
  ByteView file;
  std::size_t position = 0;

  bool move_to(std::size_t place) {
    position = std::min(place, file.size());
    return position == place;
  }
};

Owned<opj_stream_t> open_stream(Cursor& cursor) {
  const auto read = [](void* into, OPJ_SIZE_T length, void* data) {
    Cursor& at = *static_cast<Cursor*>(data);
    length = std::min(length, at.file.size() - at.position);
    std::copy_n(at.file.data() + at.position, length, static_cast<std::uint8_t*>(into));
    at.position += length;
    return length > 0 ? length : static_cast<OPJ_SIZE_T>(-1);
  };
  const auto skip = [](OPJ_OFF_T length, void* data) {
    Cursor& at = *static_cast<Cursor*>(data);
    return at.move_to(at.position + length) ? length : OPJ_OFF_T{-1};
  };
  const auto seek = [](OPJ_OFF_T place, void* data) -> OPJ_BOOL { return static_cast<Cursor*>(data)->move_to(place); };
  Owned<opj_stream_t> stream(OPENJPEG(opj_stream_default_create)(OPJ_TRUE), OPENJPEG(opj_stream_destroy));
  if (!stream) throw std::bad_alloc();
  OPENJPEG(opj_stream_set_user_data)(stream.get(), &cursor, nullptr);
  OPENJPEG(opj_stream_set_user_data_length)(stream.get(), cursor.file.size());
  OPENJPEG(opj_stream_set_read_function)(stream.get(), read);
  OPENJPEG(opj_stream_set_skip_function)(stream.get(), skip);
  OPENJPEG(opj_stream_set_seek_function)(stream.get(), seek);
  return stream;
}

void check_components(const opj_image_t& image) {
  const auto too_deep = [](const opj_image_comp_t& component) { return component.prec > kMostBits; };
  if (image.numcomps > kMostComponents || std::any_of(image.comps, image.comps + image.numcomps, too_deep)) {
    throw Error("only grey, RGB and CMYK JPEG 2000 files of up to 16 bits are supported");
  }
}

Owned<opj_image_t> decode_image(ByteView file, bool bare, const ReadOptions& options) {
  std::string cause;
  const auto check = [&](OPJ_BOOL succeeded) {
    if (succeeded == 0) fail_damaged(Format::jpeg2000, cause.substr(0, cause.find('\n')));
  };
  Cursor cursor{file};
  const Owned<opj_stream_t> stream = open_stream(cursor);
  const Owned<opj_codec_t> codec(OPENJPEG(opj_create_decompress)(bare ? OPJ_CODEC_J2K : OPJ_CODEC_JP2),
                                 OPENJPEG(opj_destroy_codec));
  const auto on_error = [](const char* message, void* data) { static_cast<std::string*>(data)->append(message); };
  OPENJPEG(opj_set_error_handler)(codec.get(), on_error, &cause);
  opj_dparameters_t parameters;
  OPENJPEG(opj_set_default_decoder_parameters)(&parameters);
  check(OPENJPEG(opj_setup_decoder)(codec.get(), &parameters));

  opj_image_t* header = nullptr;
  const OPJ_BOOL has_header = OPENJPEG(opj_read_header)(stream.get(), codec.get(), &header);
  Owned<opj_image_t> image(header, OPENJPEG(opj_image_destroy));
  check(has_header);
  check_page_size(image->x1 - image->x0, image->y1 - image->y0, options);
  check_components(*image);
  check(OPENJPEG(opj_decode)(codec.get(), stream.get(), image.get()));
  check_components(*image);  // A palette adds some.
  return image;
}

/// The component at the size of the first, scaled to the full range of its depth.
cv::Mat read_component(const opj_image_t& image, unsigned index) {
  const auto size = [](const opj_image_comp_t& of) { return cv::Size(static_cast<int>(of.w), static_cast<int>(of.h)); };
  const opj_image_comp_t& component = image.comps[index];
  if (component.data == nullptr || size(component).empty()) fail_damaged(Format::jpeg2000, "a channel is missing");
  const bool deep = image.comps[0].prec > 8;
  const double gain = (deep ? 0xffff : 0xff) / (std::exp2(component.prec) - 1);
  const double offset = component.sgnd != 0 ? std::exp2(component.prec - 1) * gain : 0;
  cv::Mat plane;
  cv::Mat(size(component), CV_32S, component.data).convertTo(plane, deep ? CV_16U : CV_8U, gain, offset);
  cv::resize(plane, plane, size(image.comps[0]));
  return plane;
}

/// Subsampled colour is YCC even where nothing says so.
bool is_ycc(const opj_image_t& image) {
  return image.numcomps >= 3 && (image.color_space == OPJ_CLRSPC_SYCC || image.comps[1].dx > image.comps[0].dx);
}

void ycc_to_rgb(std::vector<cv::Mat>& planes) {
  cv::Mat colour;
  cv::merge(std::vector{planes[0], planes[2], planes[1]}, colour);
  cv::cvtColor(colour, colour, cv::COLOR_YCrCb2RGB);
  cv::split(colour, planes.data());
}

}  // namespace

Raster openjpeg_decode(ByteView file, bool bare, const ReadOptions& options) {
  const Owned<opj_image_t> image = decode_image(file, bare, options);
  std::vector<cv::Mat> planes(image->numcomps);
  for (unsigned index = 0; index < planes.size(); ++index) planes[index] = read_component(*image, index);
  if (is_ycc(*image)) ycc_to_rgb(planes);

  Raster raster;
  raster.tags.icc.assign(image->icc_profile_buf, image->icc_profile_buf + image->icc_profile_len);
  const bool cmyk =
      image->color_space == OPJ_CLRSPC_CMYK || as_text(raster.tags.icc).find("CMYK") == kProfileSpaceOffset;
  raster.space = planes.size() < 3 ? Space::grey : cmyk && planes.size() > 3 ? Space::cmyk : Space::rgb;
  raster.alpha = std::ssize(planes) > channels(raster.space) ? Alpha::straight : Alpha::none;
  planes.resize(std::min<std::size_t>(planes.size(), channels(raster.space) + 1));
  cv::merge(planes, raster.samples);
  return raster;
}

}  // namespace redseal::io
