#pragma once

#include <cstdint>

#include "training/example.hpp"

namespace redseal::training {

/// The page as another scanner or camera might have taken it: scaled, turned, cropped, relit, faded and blurred.
/// Its regions are plain boxes, and it has no pixel labels.
LabelledPage vary(const LabelledPage& original, std::uint64_t seed);

}  // namespace redseal::training
