#pragma once

#include <string>
#include <vector>

#include "batch/result.hpp"

namespace redseal::batch {

inline PageRecord page_with(int page, int seals) {
  PageRecord record;
  record.page = page;
  record.width = 800;
  record.height = 600;
  record.seals.assign(seals, {{10, 20, 30, 40}, "round", 0.9, false, {40.5, 40}, "#d8323c", ".seal-1.png", ""});
  return record;
}

inline Result result_of(const std::string& name, std::vector<PageRecord> pages = {page_with(1, 1)}) {
  Result result;
  result.input = name;
  result.source = "/in/" + name;
  result.stem = result.prefix = name;
  result.page_count = static_cast<int>(pages.size());
  result.pages = std::move(pages);
  return result;
}

}  // namespace redseal::batch
