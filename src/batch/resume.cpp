#include "batch/resume.hpp"

#include <algorithm>
#include <unordered_map>

namespace redseal::batch {

namespace fs = std::filesystem;

std::optional<Result> earlier_result(const Input& input, const std::string& stem, Journal& journal) {
  const std::string source = input.source();
  if (std::optional<Result> earlier = journal.find(source)) return earlier;

  const std::optional<Fingerprint> now = glance(source, Clock::changed);
  std::optional<Result> moved = now ? journal.find_alike(stem, now->size) : std::nullopt;
  if (!moved || glance(moved->source, Clock::changed)) return {};
  moved->content.time = 0;  // The time of one file vouches for no other.
  if (!still_matches(source, Clock::changed, moved->content)) return {};
  const std::string old_source = std::exchange(moved->source, source);
  journal.put(*moved);
  journal.erase(old_source);
  return moved;
}

bool reuse(Result& earlier, const Input& input, Hash settings, OutputFolder& folder) {
  const auto may_pass = [](const PageRecord& record) { return !record.error.empty() && !record.lasting; };
  if (earlier.settings != settings || std::ranges::any_of(earlier.pages, may_pass)) return false;
  Result now = earlier;
  const auto is_held = [&](OutputFile& file) { return folder.holds(now, file); };
  if (!still_matches(now.source, Clock::changed, now.content) || !std::ranges::all_of(now.files, is_held)) return false;
  now.input = input.path();
  if (now != earlier) folder.journal().put(now);
  earlier = std::move(now);
  return true;
}

void drop_own_outputs(std::vector<Input>& inputs, OutputFolder& folder) {
  const std::string real = fs::canonical(folder.path()) / "";
  const auto is_inside = [&](const Input& input) { return input.place->real.starts_with(real); };
  if (std::ranges::none_of(inputs, is_inside)) return;

  const std::unordered_set<Hash> sources = sources_of(inputs);
  std::unordered_map<Hash, bool> could_be_replaced;
  folder.journal().for_each([&](const Result& result) {
    for (OutputFile file : result.files) {
      const Hash output = hash_of(real + result.prefix + file.suffix);
      if (!sources.contains(output) || !folder.holds(result, file)) continue;
      could_be_replaced[output] = result.is_report() || sources.contains(hash_of(result.source));
    }
  });
  const std::string state = real + std::string(kStateFolder) + '/';
  std::erase_if(inputs, [&](const Input& input) {
    if (input.place->real.starts_with(state)) return true;
    const auto own = could_be_replaced.find(hash_of(input.source()));
    return own != could_be_replaced.end() && (own->second || !input.named);
  });
}

std::unordered_set<Hash> sources_of(const std::vector<Input>& inputs) {
  std::unordered_set<Hash> sources;
  for (const Input& input : inputs) sources.insert(hash_of(input.source()));
  return sources;
}

}  // namespace redseal::batch
