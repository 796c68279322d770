#pragma once

#include <optional>

#include "batch/inputs.hpp"
#include "batch/output_folder.hpp"

namespace redseal::batch {

/// The result that an earlier run recorded for this input, also if the input has since been moved with its folder.
std::optional<Result> earlier_result(const Input& input, const std::string& stem, Journal& journal);

/// Whether a run would give `earlier` again: no failure in it may pass, and the input, the settings and the outputs are
/// as they were. If so, its path and its times are brought up to date, in the journal too.
bool reuse(Result& earlier, const Input& input, Hash settings, OutputFolder& folder);

/// Takes redseal's own outputs out of the inputs. One that the user named stays, unless this run could replace it.
void drop_own_outputs(std::vector<Input>& inputs, OutputFolder& folder);

std::unordered_set<Hash> sources_of(const std::vector<Input>& inputs);

}  // namespace redseal::batch
