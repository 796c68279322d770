#include "batch/page_ranges.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "io/text.hpp"
#include "redseal/error.hpp"

namespace redseal::batch {
namespace {

constexpr int kLast = std::numeric_limits<int>::max();

using io::trimmed;

/// 0 if `text` names no page.
int page_number(std::string_view text) {
  text = trimmed(text);
  if (text == "last") return kLast;
  int number = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

}  // namespace

PageRanges::PageRanges(std::string_view text) {
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view part = text.substr(start, text.find(',', start) - start);
    const std::size_t dash = part.find('-');
    const std::string_view end = dash == std::string_view::npos ? part : part.substr(dash + 1);
    const Range range{page_number(part.substr(0, dash)), trimmed(end).empty() ? kLast : page_number(end)};
    if (range.first < 1 || range.last < range.first) {
      throw Error(fmt::format("'{}' is not a list of pages from 1, such as 1,3-5,8- or last", text));
    }
    ranges_.push_back(range);
    start += part.size() + 1;
  }
}

std::vector<int> PageRanges::select(int page_count) const {
  std::vector<int> pages;
  for (int page = 1; page <= page_count; ++page) {
    const auto holds_page = [&](Range range) {
      return range.first == kLast ? page == page_count : page >= range.first && page <= range.last;
    };
    if (std::ranges::any_of(ranges_, holds_page)) pages.push_back(page);
  }
  return pages;
}

std::string PageRanges::text() const {
  std::string text;
  for (const Range range : ranges_) text += fmt::format("{}{}-{}", text.empty() ? "" : ",", range.first, range.last);
  return text;
}

}  // namespace redseal::batch
