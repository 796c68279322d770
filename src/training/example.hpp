#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <vector>

#include "image/boxes.hpp"
#include "image/page.hpp"

namespace redseal::training {

/// An annotated area of the upright page.
struct Region {
  cv::Rect box;
  cv::Mat inside;              ///< CV_8UC1 of the box's size, nonzero within a polygon or RLE; empty for a plain box.
  std::optional<Shape> shape;  ///< Where the annotation names one.
};

inline bool mostly_in(cv::Rect box, const std::vector<Region>& regions) {
  return std::ranges::any_of(regions, [&](const Region& region) { return share_inside(box, region.box) >= 0.5; });
}

enum PixelLabel : std::uint8_t { kUnknown = 0, kNotInk = 1, kInk = 2 };

/// What an annotation says about one page, whatever its format.
struct Labels {
  std::vector<Region> seals;      ///< Each surrounds one seal; most of its pixels are paper or print.
  std::vector<Region> ignored;    ///< Train nothing, and count neither way.
  std::vector<Region> not_seals;  ///< Marked as false finds.
  cv::Mat pixels;                 ///< PixelLabel for each page pixel, from a mask or scribbles; empty without either.

  /// What the unmarked rest of the page is.
  enum class Rest {
    unknown,   ///< Scribbles, and corrections to a page that nobody checked in full.
    presumed,  ///< Free of seals, but for a confident one that the annotator did not bother to box.
    checked,   ///< Free of seals: full masks, pages annotated as having none, pages marked as fully checked.
  };
  Rest rest = Rest::presumed;
};

struct LabelledPage {
  std::shared_ptr<const Page> page;
  Labels labels;
};

/// One annotated page, loaded on demand so that any number of them fit in memory.
struct Example {
  std::string name;                            ///< For messages: the file, and the page if it has several.
  std::function<LabelledPage()> load;          ///< Safe to call repeatedly and from any thread. Throws Error.
  std::vector<std::filesystem::path> files{};  ///< What `load` reads, so that a cache can tell when it is stale.
  std::size_t folder = 0;  ///< Which of the given folders it is from. A small one is not drowned by a large one.
};

}  // namespace redseal::training
