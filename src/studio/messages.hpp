#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "studio/studio.hpp"

/// The JSON that passes between the server and the page. web/types.d.ts describes it.
namespace redseal::studio {

std::string state_json(const Studio& studio);
std::string listing_json(const Listing& listing);
std::string page_id_json(PageId id);
std::string page_json(const Row& row, const Snapshot& snapshot);
std::string figures_json(const Figures& figures);

/// What an edit of `page` does to its history. Throws a Refusal if it is malformed.
std::function<void(History&)> parse_change(std::string_view text, const Page& page);

}  // namespace redseal::studio
