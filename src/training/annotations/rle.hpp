#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "training/example.hpp"

namespace redseal::training {

/// The run lengths in COCO's compressed text form. Throws Error if it is damaged.
std::vector<std::int64_t> decompress_runs(std::string_view text);

/// Runs go down the columns and alternate between outside and inside. Throws Error unless they fill `size` exactly.
Region run_region(std::span<const std::int64_t> runs, cv::Size size);

}  // namespace redseal::training
