#include "io/base64.hpp"

#include <boost/beast/core/detail/base64.hpp>

#include "redseal/error.hpp"

namespace redseal::io {

namespace base64 = boost::beast::detail::base64;

std::string to_base64(ByteView bytes) {
  std::string text(base64::encoded_size(bytes.size()), '\0');
  base64::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

Bytes from_base64(std::string text) {
  std::erase_if(text, [](char letter) { return letter == '\n' || letter == '\r' || letter == '='; });
  Bytes bytes(text.size());
  const auto [written, read] = base64::decode(bytes.data(), text.data(), text.size());
  if (read != text.size()) throw Error("the embedded image is not valid Base64");
  bytes.resize(written);
  return bytes;
}

}  // namespace redseal::io
