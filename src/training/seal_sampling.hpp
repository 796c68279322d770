#pragma once

#include <cstddef>
#include <opencv2/core.hpp>
#include <vector>

#include "seal/describe.hpp"
#include "seal/find.hpp"
#include "training/example.hpp"

namespace redseal::training {

/// One candidate, and what the annotation says of it.
struct SealSample {
  enum class Label { seal, not_seal, unboxed };

  Described described;
  Label label = Label::not_seal;
  float weight = 1;
};

/// The page's candidates that its labels speak of: all that fit a seal, and at most `quota` others.
std::vector<SealSample> sample_seals(const LabelledPage& labelled, const Overview& overview, const Marker& marker,
                                     std::size_t quota);

}  // namespace redseal::training
