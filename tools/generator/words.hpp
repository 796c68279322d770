#pragma once

#include <string>

#include "generator/random.hpp"

/// Invented wording. Organisations are put together from parts at random.
namespace redseal::generator::words {

std::u32string organisation(Random& random);
std::u32string latin_organisation(Random& random);
std::u32string latin_department(Random& random);
std::u32string brand(Random& random);
std::u32string purpose(Random& random);
std::u32string title(Random& random);
std::u32string status(Random& random);
std::u32string date(Random& random);
std::u32string latin_date(Random& random);
std::u32string numeric_date(Random& random);
/// The short name of a department or a duty.
std::u32string desk(Random& random);
std::u32string digits(Random& random, int count);
std::u32string hangul(Random& random, int count);
/// Characters fit for a carved seal or for calligraphy.
std::u32string classical(Random& random, int count);
/// A few words of running text: Chinese, or English with a space after it.
std::u32string phrase(Random& random, bool english);

}  // namespace redseal::generator::words
