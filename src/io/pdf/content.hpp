#pragma once

#include <functional>
#include <map>
#include <qpdf/QPDFTokenizer.hh>
#include <span>
#include <string>
#include <vector>

#include "io/pdf/objects.hpp"

namespace redseal::io::pdf {

/// By category, such as "/Font", and then by name.
using Resources = std::map<std::string, Entries>;

/// The drawing instructions of a page or a form.
struct Content {
  std::string text;
  Resources resources;   ///< Only those that `text` names: some files list every page's images on each page.
  bool borrows = false;  ///< Some of them belong to the page or the form that draws this one.
};

/// `scopes` are the resource dictionaries in force, the innermost last.
Content read_content(const std::vector<Object>& streams, std::span<const Object> scopes);

/// Those of `resources` that `text` names.
Resources named_in(std::string_view text, Resources resources);

struct Operand {
  QPDFTokenizer::token_type_e type;
  std::string value;
  std::size_t begin;
  std::size_t end;
};

struct Operation {
  std::string name;  ///< An inline image is one operation, "BI", whose operands are its dictionary's.
  std::vector<Operand> operands;
  std::size_t begin = 0;  ///< In the content's text.
  std::size_t end = 0;

  /// 0 where there is no such number.
  double number(std::size_t index) const;
  QPDFMatrix matrix() const { return {number(0), number(1), number(2), number(3), number(4), number(5)}; }
};

void for_each_operation(std::string_view text, const std::function<void(const Operation&)>& visit);

}  // namespace redseal::io::pdf
