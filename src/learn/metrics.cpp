#include "redseal/tally.hpp"

namespace redseal {
namespace {

std::optional<double> share(std::int64_t right, std::int64_t wrong) {
  if (right + wrong == 0) return std::nullopt;
  return static_cast<double>(right) / static_cast<double>(right + wrong);
}

}  // namespace

std::optional<double> Tally::precision() const { return share(found, false_finds); }
std::optional<double> Tally::recall() const { return share(found, missed); }
std::optional<double> Tally::f1() const { return share(2 * found, errors()); }

Tally& Tally::operator+=(const Tally& more) {
  found += more.found;
  missed += more.missed;
  false_finds += more.false_finds;
  return *this;
}

}  // namespace redseal
