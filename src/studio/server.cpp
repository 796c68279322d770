#include "studio/server.hpp"

#include <fmt/core.h>

#include <utility>
// Boost 1.74 needs <utility> first.
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/strand.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <thread>

#include "io/text.hpp"
#include "studio/guard.hpp"

namespace redseal::studio {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using Tcp = asio::ip::tcp;

/// Handlers block their thread. A browser makes six requests at once.
constexpr int kThreads = 8;
constexpr std::chrono::seconds kPatience{120};
constexpr std::chrono::seconds kLinger{2};
constexpr std::size_t kReadBytes = 1 << 16;

constexpr std::pair<const char*, const char*> kSafetyHeaders[] = {
    {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},  // Or pictures of the pages would stay in the browser's cache on disk.
};

std::string_view standard(beast::string_view text) { return {text.data(), text.size()}; }

Response failure(const std::exception& error) {
  const auto* refusal = dynamic_cast<const Refusal*>(&error);
  const Status otherwise = dynamic_cast<const Error*>(&error) != nullptr ? Status::unprocessable : Status::failed;
  return {"text/plain; charset=utf-8", io::valid_utf8(error.what()), refusal ? refusal->status() : otherwise};
}

/// Reads a header, and only if the guard lets it pass, the body.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Tcp::socket socket, const Guard& guard, const Handler& handler)
      : stream_(std::move(socket)), guard_(guard), handler_(handler) {
    buffer_.reserve(kReadBytes);  // Beast reads no more at once than there is room for.
  }

  void read_header() {
    parser_ = std::make_unique<http::request_parser<http::string_body>>();
    parser_->body_limit(kUploadLimit);
    stream_.expires_after(kPatience);
    http::async_read_header(stream_, buffer_, *parser_, then(&Connection::read_body));
  }

 private:
  /// Takes `step` once an operation has ended well.
  std::function<void(beast::error_code, std::size_t)> then(void (Connection::*step)()) {
    return [self = shared_from_this(), step](beast::error_code error, std::size_t) {
      if (!error) return (*self.*step)();
      if (error == http::error::body_limit)
        self->refuse(Refusal(Status::too_large, fmt::format("the limit is {} bytes", kUploadLimit)));
    };
  }

  void read_body() {
    const auto& header = parser_->get();
    try {
      request_ = parse_request(standard(header.method_string()), standard(header.target()));
      const bool has_origin = header.count(http::field::origin) > 0;
      guard_.check(request_, standard(header[http::field::host]),
                   has_origin ? std::optional(standard(header[http::field::origin])) : std::nullopt);
      if (request_.method != "POST" && !parser_->is_done()) throw Refusal(Status::bad_request, "only POST has a body");
    } catch (const Refusal& refusal) {
      return refuse(refusal);
    }
    http::async_read(stream_, buffer_, *parser_, then(&Connection::answer));
  }

  void answer() {
    Request request = std::move(request_);
    request.body = std::move(parser_->get().body());
    const bool keep_alive = parser_->get().keep_alive() && request.method != "HEAD";
    try {
      send(handler_(request), keep_alive);
    } catch (const std::exception& error) {
      send(failure(error), keep_alive);
    }
  }

  void refuse(const Refusal& refusal) { send(failure(refusal), false); }

  void send(Response response, bool keep_alive) {
    response_ = {};
    response_.result(static_cast<unsigned>(response.status));
    response_.set(http::field::content_type, std::string(response.type));
    for (const auto& [name, value] : kSafetyHeaders) response_.set(name, value);
    response_.keep_alive(keep_alive);
    response_.body() = std::move(response.body);
    response_.prepare_payload();
    stream_.expires_after(kPatience);
    http::async_write(stream_, response_, then(keep_alive ? &Connection::read_header : &Connection::close));
  }

  /// Closing with a body unread would reset the connection, and the client would never see why it was refused.
  void close() {
    beast::error_code ignored;
    stream_.socket().shutdown(Tcp::socket::shutdown_send, ignored);
    stream_.expires_after(kLinger);
    buffer_.clear();
    discard();
  }

  void discard() { stream_.async_read_some(buffer_.prepare(kReadBytes), then(&Connection::discard)); }

  beast::tcp_stream stream_;
  beast::flat_buffer buffer_;
  std::unique_ptr<http::request_parser<http::string_body>> parser_;
  Request request_;
  http::response<http::string_body> response_;
  const Guard& guard_;
  const Handler& handler_;
};

Tcp::acceptor listen_on(asio::io_context& context, int port) {
  try {
    return {context, {asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)}};
  } catch (const boost::system::system_error& error) {
    throw Error(fmt::format("cannot listen on port {}: {}", port, error.code().message()));
  }
}

void accept(Tcp::acceptor& acceptor, const Guard& guard, const Handler& handler) {
  acceptor.async_accept(asio::make_strand(acceptor.get_executor()), [&](beast::error_code error, Tcp::socket socket) {
    if (!error) std::make_shared<Connection>(std::move(socket), guard, handler)->read_header();
    accept(acceptor, guard, handler);
  });
}

}  // namespace

void serve(int port, const Handler& handler, const std::function<void(const std::string& url)>& listening) {
  asio::io_context context;
  Tcp::acceptor acceptor = listen_on(context, port);
  const Guard guard(acceptor.local_endpoint().port());
  accept(acceptor, guard, handler);

  asio::signal_set signals(context, SIGINT, SIGTERM);
  signals.async_wait([&](beast::error_code, int) {
    signals.clear();  // Requests under way are finished first, unless the signal comes again.
    context.stop();
  });
  listening(guard.url());

  std::array<std::jthread, kThreads> threads;
  for (std::jthread& thread : threads) thread = std::jthread([&] { context.run(); });
}

}  // namespace redseal::studio
