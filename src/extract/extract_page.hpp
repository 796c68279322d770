#pragma once

#include <vector>

#include "image/page.hpp"
#include "redseal/model.hpp"
#include "redseal/options.hpp"
#include "redseal/seal.hpp"

namespace redseal {

/// What to make beyond the records and masks. Each costs time.
struct Wanted {
  bool cutouts = true;
  bool patches = false;
};

struct Extraction {
  PageResult result;
  std::vector<Patch> patches;  ///< Laid over the page in order, they give it without its seals.
};

/// One page in, its seals out, in reading order.
Extraction extract_page(const Page& page, const Model& model, const ExtractOptions& options, Wanted wanted = {});

}  // namespace redseal
