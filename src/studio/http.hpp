#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "redseal/error.hpp"

namespace redseal::studio {

/// The largest request body, and so the largest file that can be dropped on the page.
constexpr std::size_t kUploadLimit = 100'000'000;

enum class Status {
  ok = 200,
  bad_request = 400,
  unauthorised = 401,
  forbidden = 403,
  not_found = 404,
  nothing_to_learn = 409,
  too_large = 413,
  unprocessable = 422,
  failed = 500,
};

/// An error that is answered with its own status.
class Refusal : public Error {
 public:
  Refusal(Status status, const std::string& cause) : Error(cause), status_(status) {}
  Status status() const { return status_; }

 private:
  Status status_;
};

struct Request {
  std::string method;
  std::string path;
  std::map<std::string, std::string> query;  ///< Decoded.
  std::string body;

  /// Empty if absent.
  std::string text(const std::string& name) const;
  /// Throws a Refusal unless it is a whole number from 0 to a billion, so that a sum of two cannot overflow.
  int number(const std::string& name) const;
};

/// A request without a body. `target` is a path with an optional query.
Request parse_request(std::string_view method, std::string_view target);

struct Response {
  std::string_view type;
  std::string body;
  Status status = Status::ok;
};

/// Called from several threads at once. What it throws is sent as plain text.
using Handler = std::function<Response(const Request&)>;

}  // namespace redseal::studio
