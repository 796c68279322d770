#include "studio/http.hpp"

#include <fmt/core.h>

#include <charconv>

#include "training/annotations/words.hpp"

namespace redseal::studio {
namespace {

constexpr int kLargestNumber = 1'000'000'000;

template <class Number>
bool parse_whole(std::string_view text, Number& number, int base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size();
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (unsigned char byte = 0; text[i] == '%' && i + 2 < text.size() && parse_whole(text.substr(i + 1, 2), byte, 16)) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i] == '+' ? ' ' : text[i];
    }
  }
  return decoded;
}

std::pair<std::string_view, std::string_view> split_at(std::string_view text, char separator) {
  const std::size_t at = text.find(separator);
  return {text.substr(0, at), at == std::string_view::npos ? "" : text.substr(at + 1)};
}

}  // namespace

std::string Request::text(const std::string& name) const {
  const auto found = query.find(name);
  return found == query.end() ? "" : found->second;
}

int Request::number(const std::string& name) const {
  int value = 0;
  if (!parse_whole(text(name), value, 10) || value < 0 || value > kLargestNumber)
    throw Refusal(Status::bad_request, fmt::format("{} must be a whole number from 0 to {}", name, kLargestNumber));
  return value;
}

Request parse_request(std::string_view method, std::string_view target) {
  const auto [path, query] = split_at(target, '?');
  Request request{std::string(method), std::string(path), {}, {}};
  for (const std::string& pair : training::split(query, "&")) {
    const auto [name, value] = split_at(pair, '=');
    request.query[percent_decoded(name)] = percent_decoded(value);
  }
  return request;
}

}  // namespace redseal::studio
