#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "io/format.hpp"
#include "redseal/error.hpp"

namespace redseal::io {

struct Damaged : Error {
  using Error::Error;
};

/// `share` of the image, from 0 to 1, was there.
[[noreturn]] inline void fail_truncated(double share) {
  throw Error(fmt::format("the file ends after {}% of the image", std::clamp(static_cast<int>(100 * share), 0, 99)));
}

/// Throws if the file is shorter than its header says.
inline void check_length(ByteView file, double promised) {
  const auto length = static_cast<double>(file.size());
  if (length < promised) fail_truncated(length / promised);
}

[[noreturn]] inline void fail_damaged(Format format, std::string_view cause) {
  throw Damaged(fmt::format("the {} data is damaged: {}", name(format), cause));
}

}  // namespace redseal::io
