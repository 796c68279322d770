#include "batch/settings.hpp"

#include <fmt/format.h>

namespace redseal::embedded {
std::string_view default_model();
}

namespace redseal::batch {

Hash hash_of(const Settings& settings) {
  // These stop compiling when a member is added, so that none can be forgotten.
  const auto& [model, extract, read, pages, report_only, mask, clean, clean_format] = settings;
  const auto& [min_score, dpi, unwrap, cutout] = extract;
  const auto& [white_ground, flat_colour, padding, straighten, seal_mm] = cutout;
  const auto& [max_megapixels, password] = read;

  const std::string colour = flat_colour ? fmt::to_string(fmt::join(flat_colour->val, ",")) : "";
  return hash_of(fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}", REDSEAL_VERSION, pages.text(),
                             report_only, mask, clean, clean_format ? io::name(*clean_format) : "", min_score,
                             dpi.value_or(0), unwrap, white_ground, colour, padding, straighten, seal_mm.value_or(0),
                             max_megapixels, hash_of(model ? model->to_json() : embedded::default_model())));
}

}  // namespace redseal::batch
