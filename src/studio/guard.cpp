#include "studio/guard.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>

#include "io/files.hpp"
#include "studio/assets.hpp"

namespace redseal::studio {
namespace {

constexpr int kDefaultHttpPort = 80;

std::string random_token() {
  std::array<std::uint8_t, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) throw Error("cannot draw a token: " + io::last_cause());
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

/// Takes as long for a near miss as for a far one.
bool same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

}  // namespace

Guard::Guard(int port) : port_(port == kDefaultHttpPort ? "" : fmt::format(":{}", port)), token_(random_token()) {}

std::string Guard::url() const { return fmt::format("http://127.0.0.1{}/?token={}", port_, token_); }

void Guard::check(const Request& request, std::string_view host, std::optional<std::string_view> origin) const {
  if (host != "127.0.0.1" + port_ && host != "localhost" + port_) throw Refusal(Status::forbidden, "foreign Host");
  if (origin && *origin != fmt::format("http://{}", host)) throw Refusal(Status::forbidden, "foreign Origin");
  if (!find_asset(request) && !same_secret(request.text("token"), token_))
    throw Refusal(Status::unauthorised, "the token is missing or wrong");
}

}  // namespace redseal::studio
