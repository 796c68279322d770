#include "training/annotations/ink_groups.hpp"

#include <opencv2/imgproc.hpp>

namespace redseal::training {
namespace {

constexpr int kGridSide = 600;        // Cells along the page's longer side. The sizes below are in cells.
constexpr int kAlwaysJoined = 5;      // The gap between two letters.
constexpr double kJoinedShare = 0.2;  // Of the larger piece's side: higher merges neighbours, lower splits lines.
constexpr double kFramedShare = 0.7;  // A ring or a frame encloses this much of its box, less when it is turned.
constexpr int kSmallestFramed = 10;   // Smaller loops are letters.
constexpr double kPeerShare = 0.35;   // A piece of this share of a framed one's side is a stamp of its own.
constexpr int kSmallestStamp = 4;     // Smaller groups are specks.

struct Piece {
  cv::Rect box;
  bool framed = false;

  int side() const { return std::max(box.width, box.height); }
};

std::vector<Piece> pieces_of(const cv::Mat& grid) {
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(grid, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  std::vector<Piece> pieces;
  for (const auto& outline : outlines) {
    const cv::Size2f sides = cv::minAreaRect(outline).size;
    const bool framed = std::min(sides.width, sides.height) >= kSmallestFramed &&
                        cv::contourArea(outline) >= kFramedShare * sides.area();
    pieces.push_back({cv::boundingRect(outline), framed});
  }
  std::ranges::stable_sort(pieces, std::greater(), &Piece::side);
  return pieces;
}

bool belongs_to(const Piece& piece, const Piece& group) {
  if (2 * (piece.box & group.box).area() > std::min(piece.box.area(), group.box.area())) return true;
  const auto [smaller, larger] = std::minmax({piece.side(), group.side()});
  if ((piece.framed || group.framed) && smaller >= kPeerShare * larger) return false;
  const cv::Rect both = piece.box | group.box;
  const int gap =
      std::max(both.width - piece.box.width - group.box.width, both.height - piece.box.height - group.box.height);
  return gap <= std::max<double>(kAlwaysJoined, kJoinedShare * larger);
}

std::vector<Piece> join(std::vector<Piece> pieces) {
  for (std::size_t before = 0; before != pieces.size();) {
    before = pieces.size();
    std::vector<Piece> groups;
    for (const Piece& piece : pieces) {
      // Lying inside a group beats lying near an earlier one.
      auto group =
          std::ranges::find_if(groups, [&](const Piece& other) { return (other.box & piece.box) == piece.box; });
      if (group == groups.end()) group = std::ranges::find_if(groups, std::bind_front(belongs_to, piece));
      if (group == groups.end()) {
        groups.push_back(piece);
      } else {
        group->box |= piece.box;
      }
    }
    pieces = std::move(groups);
  }
  return pieces;
}

}  // namespace

std::vector<cv::Rect> group_ink(const cv::Mat& ink) {
  const int cell = (std::max(ink.cols, ink.rows) + kGridSide - 1) / kGridSide;
  cv::Mat grid;
  cv::copyMakeBorder(ink, grid, 0, cell - 1 - (ink.rows - 1) % cell, 0, cell - 1 - (ink.cols - 1) % cell,
                     cv::BORDER_CONSTANT);
  cv::resize(grid, grid, grid.size() / cell, 0, 0, cv::INTER_AREA);

  std::vector<cv::Rect> boxes;
  for (const Piece& group : join(pieces_of(grid))) {
    const cv::Rect area = cv::Rect(group.box.tl() * cell, group.box.size() * cell) & cv::Rect({}, ink.size());
    if (group.side() >= kSmallestStamp) boxes.push_back(cv::boundingRect(ink(area)) + area.tl());
  }
  return boxes;
}

}  // namespace redseal::training
