#pragma once

#include <cstddef>
#include <cstdint>

#include "ink/marker.hpp"
#include "learn/samples.hpp"
#include "training/example.hpp"

namespace redseal::training {

/// What one page teaches the pixel perceptron: about `quota` pixels of its seals and scribbles, the hard ones more
/// often than the easy.
learn::Samples sample_pixels(const LabelledPage& labelled, std::span<const Marker> markers, std::size_t quota,
                             std::uint64_t seed);

}  // namespace redseal::training
