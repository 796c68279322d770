#pragma once

namespace redseal {

constexpr double kMmPerInch = 25.4;

}  // namespace redseal
