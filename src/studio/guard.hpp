#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "studio/http.hpp"

namespace redseal::studio {

/// Keeps out other users of the machine, who lack the token, and other sites in the same browser.
class Guard {
 public:
  /// Draws a new token.
  explicit Guard(int port);

  /// The address to open, with the token.
  std::string url() const;

  /// Throws a Refusal unless the request may be answered. Only the page's own files need no token.
  void check(const Request& request, std::string_view host, std::optional<std::string_view> origin) const;

 private:
  std::string port_;  ///< As browsers write it after the host's name.
  std::string token_;
};

}  // namespace redseal::studio
