#include "io/pdf/content.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <set>

#include "io/pdf/source.hpp"

namespace redseal::io::pdf {
namespace {

using namespace std::string_view_literals;

constexpr std::array kCategories{"/XObject", "/Font",       "/ExtGState", "/Pattern",
                                 "/Shading", "/ColorSpace", "/Properties"};
constexpr std::string_view kDelimiters = " \t\r\n\f\0/[]()<>{}%"sv;
constexpr std::size_t kMostOperands = 1 << 16;

QPDFTokenizer::Token next_token(QPDFTokenizer& tokenizer, const std::shared_ptr<InputSource>& input) {
  return tokenizer.readToken(input, "", true);
}

/// Also takes in what only looks like a name, inside a string. That costs less than tokenising twice.
std::set<std::string> names_in(std::string_view text) {
  std::set<std::string_view> spellings{"/DefaultGray", "/DefaultRGB", "/DefaultCMYK"};  // In force without mention.
  for (std::size_t begin = text.find('/'); begin != std::string_view::npos; begin = text.find('/', begin + 1)) {
    spellings.insert(text.substr(begin, text.find_first_of(kDelimiters, begin + 1) - begin));
  }
  std::set<std::string> names;
  QPDFTokenizer tokenizer;
  for (const std::string_view spelling : spellings) {
    names.insert(next_token(tokenizer, memory_input(as_bytes(spelling))).getValue());
  }
  return names;
}

bool look_up(const std::string& name, const Object& scope, Resources& found) {
  bool any = false;
  for (const char* category : kCategories) {
    Object resource = get(get(scope, category), name);
    // A reference to nothing is kept: it shows that part of the page is lost.
    if (resource.isNull() && !resource.isIndirect()) continue;
    found[category].emplace(name, resource);
    any = true;
  }
  return any;
}

void skip_image_data(QPDFTokenizer& tokenizer, const std::shared_ptr<InputSource>& input) {
  char separator = 0;
  input->read(&separator, 1);
  tokenizer.expectInlineImage(input);
  next_token(tokenizer, input);
}

}  // namespace

Content read_content(const std::vector<Object>& streams, std::span<const Object> scopes) {
  Content content;
  for (Object stream : streams) {
    if (!stream.isStream()) fail_damaged(Format::pdf, "the page's contents are missing");
    content.text += decoded(stream) + '\n';
  }
  for (const std::string& name : names_in(content.text)) {
    const auto holds = [&](const Object& scope) { return look_up(name, scope, content.resources); };
    if (!holds(scopes.back()) && std::any_of(scopes.rbegin() + 1, scopes.rend(), holds)) content.borrows = true;
  }
  return content;
}

Resources named_in(std::string_view text, Resources resources) {
  const std::set<std::string> names = names_in(text);
  for (auto& category : resources) {
    std::erase_if(category.second, [&](const auto& entry) { return !names.contains(entry.first); });
  }
  return resources;
}

double Operation::number(std::size_t index) const {
  if (index >= operands.size()) return 0;
  std::string_view text = operands[index].value;
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed);
  return std::isfinite(value) ? value : 0;
}

void for_each_operation(std::string_view text, const std::function<void(const Operation&)>& visit) {
  const std::shared_ptr<InputSource> input = memory_input(as_bytes(text));
  QPDFTokenizer tokenizer;
  tokenizer.allowEOF();
  Operation operation;
  bool begun = false;
  for (auto token = next_token(tokenizer, input); token.getType() != QPDFTokenizer::tt_eof;
       token = next_token(tokenizer, input)) {
    const std::size_t begin = input->getLastOffset();
    const std::size_t end = input->tell();
    if (!std::exchange(begun, true)) operation.begin = begin;
    if (!token.isWord()) {
      if (operation.operands.size() == kMostOperands) fail_damaged(Format::pdf, "the page's contents make no sense");
      operation.operands.push_back({token.getType(), token.getValue(), begin, end});
    } else if (token.isWord("ID")) {
      skip_image_data(tokenizer, input);
    } else if (!token.isWord("BI")) {
      operation.name = token.isWord("EI") ? "BI" : token.getValue();
      operation.end = end;
      visit(operation);
      operation.operands.clear();
      begun = false;
    }
  }
}

}  // namespace redseal::io::pdf
