// The one file that includes cpp-httplib. It keeps to what version 0.11 and later ones share.
#include <fmt/format.h>
#include <httplib.h>

#include <optional>

#include "http.hpp"
#include "mapstage/names.hpp"

namespace mapstage::preview {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t max_request_bytes = 256 << 10;
/// A browser opens up to six connections, and each holds a thread even while it is idle.
constexpr std::size_t threads = 32;

void send(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  // A provider is neither copied nor compressed. On loopback, Brotli would only cost time.
  const auto body = std::make_shared<const std::string>(std::move(reply.body));
  response.set_content_provider(
      body->size(), reply.type,
      [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset < body->size() &&
               sink.write(body->data() + offset, std::min(length, body->size() - offset));
      });
}

Reply refusal(int status, const std::string& why) {
  return {"text/plain; charset=utf-8", why + "\n", status};
}

/// Any other name may be a site's own, pointed at this computer. The port is free to differ, as it
/// does through an SSH tunnel.
bool is_own_host(const std::string& host) {
  const std::size_t colon = std::min(host.find(':'), host.size());
  const std::string name = host.substr(0, colon);
  return (name == loopback || same_name(name, "localhost")) &&
         host.find_first_not_of("0123456789", colon + 1) == std::string::npos;
}

/// Looks at the headers, before any of the body is read.
std::optional<Reply> objection_to(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  if (!is_own_host(host))
    return refusal(403, "The preview answers only at 127.0.0.1 or localhost.");
  if (request.has_header("Origin") &&
      !same_name(request.get_header_value("Origin"), "http://" + host)) {
    return refusal(403, "The preview answers only its own page.");
  }
  if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
  if (request.method != "POST") return refusal(405, "The preview takes only GET and POST.");
  // Version 0.11 applies its size limit to neither a chunked nor a compressed body.
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding") ||
      request.has_header("Content-Encoding")) {
    return refusal(411, "Send the body as it is, with its Content-Length.");
  }
  // Another site cannot send this type without asking first.
  if (!request.get_header_value("Content-Type").starts_with("application/json"))
    return refusal(415, "Send the body as application/json.");
  return std::nullopt;
}

/// The library's default, SO_REUSEPORT, would let two previews share a port unnoticed.
void claim_alone(socket_t socket) {
#ifdef _WIN32
  constexpr int option = SO_EXCLUSIVEADDRUSE;
#else
  constexpr int option = SO_REUSEADDR;
#endif
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, option, reinterpret_cast<const char*>(&on), sizeof on);
}

void configure(httplib::Server& server) {
  using Outcome = httplib::Server::HandlerResponse;
  server.new_task_queue = [] { return new httplib::ThreadPool(threads); };
  server.set_socket_options(claim_alone);
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(max_request_bytes);
  // On a connection that stayed open, the unread body of a refused request would pass for the next.
  server.set_keep_alive_max_count(1);
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([](const httplib::Request& request, httplib::Response& response) {
    const std::optional<Reply> objection = objection_to(request);
    if (objection) send(*objection, response);
    return objection ? Outcome::Handled : Outcome::Unhandled;
  });
  server.set_error_handler([](const httplib::Request& /*request*/, httplib::Response& response) {
    if (response.status != 413) return;
    response.set_content(
        fmt::format("The request is larger than the limit of {} KiB.\n", max_request_bytes >> 10),
        "text/plain");
  });
}

}  // namespace

void serve_http(int port, const std::vector<Route>& routes, const std::function<void(int)>& ready) {
  httplib::Server server;
  configure(server);
  for (const Route& route : routes) {
    const httplib::Server::Handler handler = [&route](const httplib::Request& request,
                                                      httplib::Response& response) {
      send(route.answer(request.body), response);
    };
    route.method == Route::get ? server.Get(route.path, handler) : server.Post(route.path, handler);
  }

  const int bound = port == 0 ? server.bind_to_any_port(loopback)
                              : (server.bind_to_port(loopback, port) ? port : -1);
  if (bound < 0) {
    throw std::runtime_error(fmt::format(
        "cannot listen on port {}: it is in use, perhaps by another preview, or it is reserved. "
        "Choose another with --port, or any free one with --port 0",
        port));
  }
  ready(bound);
  if (!server.listen_after_bind())
    throw std::runtime_error(fmt::format("port {} stopped taking connections", bound));
}

}  // namespace mapstage::preview
