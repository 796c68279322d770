#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <string_view>
#include <vector>

namespace redseal::training {

/// Corrections lie apart from the scans and from other tools' annotations, in this folder directly under the folder
/// of scans and mirroring it. For page 2 of DIR/a/b.pdf:
///
///   DIR/redseal-corrections/a/b.pdf.p2.json           LabelMe: `seal` and `not-seal` rectangles, `page`, and the
///                                                     flag `checked`
///   DIR/redseal-corrections/a/b.pdf.p2.scribbles.png  white is ink, black is not, transparent is unknown
///
/// read_dataset() lays them over any other annotation of the page: a corrected box replaces the boxes that it mostly
/// overlaps, and a stroke replaces the mask under it. It also finds them when given a folder above DIR.
constexpr std::string_view kCorrectionsFolder = "redseal-corrections";
constexpr int kCorrectionsVersion = 1;

/// In pixels of the upright page.
struct Corrections {
  std::vector<cv::Rect> seals;  ///< Missed seals; on a checked page, the rightly found ones too.
  std::vector<cv::Rect> not_seals;
  cv::Mat scribbles;     ///< A PixelLabel for each page pixel, or empty.
  bool checked = false;  ///< Only then is the unmarked rest of the page free of seals.
  cv::Size page_size{};  ///< Set by read_corrections(): the size that the page had when it was corrected.

  bool empty() const;
};

/// A page of a document in a folder of scans.
struct PageAddress {
  std::filesystem::path folder;
  std::filesystem::path document;  ///< Relative to `folder`.
  int page = 1;
};

/// Empty corrections if the page has none. Throws Error for damaged ones.
Corrections read_corrections(const PageAddress& address);
/// The same without the scribbles, which are slow to read.
Corrections read_corrected_boxes(const PageAddress& address);

/// Where the page's corrections are, or would be.
std::vector<std::filesystem::path> correction_files(const PageAddress& address);

/// Replaces the page's corrections, each file atomically. Empty corrections remove the files.
void write_corrections(const PageAddress& address, cv::Size page_size, const Corrections& corrections);

/// The pages of `folder` that have corrections, without reading them.
std::vector<PageAddress> corrected_pages(const std::filesystem::path& folder);

}  // namespace redseal::training
