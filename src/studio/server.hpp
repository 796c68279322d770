#pragma once

#include <functional>
#include <string>

#include "studio/http.hpp"

namespace redseal::studio {

/// Answers the requests that pass the Guard on 127.0.0.1, until SIGINT or SIGTERM. Port 0 takes a free one. Calls
/// `listening` with the address to open. Throws Error if it cannot listen.
void serve(int port, const Handler& handler, const std::function<void(const std::string& url)>& listening);

}  // namespace redseal::studio
