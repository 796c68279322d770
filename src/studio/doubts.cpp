#include "studio/doubts.hpp"

#include "extract/extract_page.hpp"

namespace redseal::studio {

/// Any lower, and most red print would be offered as a possible seal.
constexpr double kFaintestDoubt = 0.05;

PageResult find_with_doubts(const Page& page, const Model& model) {
  ExtractOptions options;
  options.min_score = kFaintestDoubt;
  return extract_page(page, model, options, {.cutouts = false}).result;
}

}  // namespace redseal::studio
