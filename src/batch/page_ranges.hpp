#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace redseal::batch {

/// A choice of pages, such as "1,3-5,8-" or "last".
class PageRanges {
 public:
  /// Throws Error if `text` is no such list.
  explicit PageRanges(std::string_view text = "1-");

  /// The chosen pages of a document, from 1, ascending and each once.
  std::vector<int> select(int page_count) const;
  /// Reads back as the same choice.
  std::string text() const;

 private:
  struct Range {
    int first;
    int last;
  };

  std::vector<Range> ranges_;
};

}  // namespace redseal::batch
