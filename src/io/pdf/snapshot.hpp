#pragma once

#include <string>

#include "io/pdf/rewrite.hpp"

// The renderer is given a small, unencrypted PDF of one page, in memory. So it never sees the password, holds nothing
// from page to page, cannot count pages differently from qpdf, and shows edits before they are made.
namespace redseal::io::pdf {

/// The layout's box of the edited page.
std::string snapshot(const Drawing& drawing, const Edits& edits, const Layout& layout);

/// An image alone on a page of one point for each pixel. A stencil is black.
std::string snapshot(const Object& image, cv::Size size);

}  // namespace redseal::io::pdf
