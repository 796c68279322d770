#pragma once

#include <lcms2.h>

#include <memory>

#include "io/files.hpp"

// Owners of Little CMS's handles, which are null where it failed.

namespace redseal::io {

struct CloseProfile {
  void operator()(cmsHPROFILE profile) const { cmsCloseProfile(profile); }
};
using Profile = std::unique_ptr<void, CloseProfile>;
using Transform = std::shared_ptr<void>;

inline Profile open_profile(ByteView icc) { return Profile(cmsOpenProfileFromMem(icc.data(), icc.size())); }

inline Transform owned(cmsHTRANSFORM transform) {
  return transform != nullptr ? Transform(transform, cmsDeleteTransform) : nullptr;
}

}  // namespace redseal::io
