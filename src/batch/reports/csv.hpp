#pragma once

#include <string>
#include <string_view>

#include "batch/result.hpp"

namespace redseal::batch {

/// A cell that a spreadsheet shows as text, never as a formula.
std::string csv_text(std::string_view text);

std::string documents_header();
std::string document_row(const Result& result, const Findings& findings);

std::string seals_header();
std::string seal_rows(const Result& result);

}  // namespace redseal::batch
