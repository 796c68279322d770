#pragma once

#include "image/page.hpp"
#include "redseal/model.hpp"
#include "redseal/options.hpp"
#include "redseal/seal.hpp"

namespace redseal::studio {

/// The page's seals together with its doubts, without cut-outs.
PageResult find_with_doubts(const Page& page, const Model& model);

/// A doubt is something that the model nearly takes for a seal.
inline bool is_doubt(const Seal& seal) { return seal.score < ExtractOptions{}.min_score; }

}  // namespace redseal::studio
