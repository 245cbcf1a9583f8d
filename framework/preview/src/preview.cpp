// Which address leads where.
#include "mapstage/preview.hpp"

#include "api.hpp"
#include "mapstage/embedded.hpp"
#include "mapstage/json.hpp"

namespace mapstage {

std::span<const EmbeddedFile> preview_page();

namespace preview {
namespace {

Route file_route(const EmbeddedFile& file) {
  const std::map<std::string, std::string> types{{"html", "text/html"},
                                                 {"css", "text/css"},
                                                 {"js", "text/javascript"},
                                                 {"svg", "image/svg+xml"}};
  const std::string type = types.at(extension_of(file.name)) + "; charset=utf-8";
  return {Route::get, file.name == "index.html" ? "/" : "/" + std::string(file.name),
          [=](const std::string& /*body*/) {
            return Reply{type, std::string(file.bytes)};
          }};
}

Route api_route(const std::string& name, Api& api, Reply (Api::*answer)(const Value&)) {
  return {Route::post, "/api/" + name, [&api, answer](const std::string& body) {
            const auto failure = [](int status, const std::exception& error) {
              return Reply{"text/plain; charset=utf-8", std::string(error.what()) + "\n", status};
            };
            try {
              return (api.*answer)(parse_json(body, "the request"));
            } catch (const ConfigError& error) {
              return failure(400, error);
            } catch (const Cancelled& error) {
              return failure(409, error);
            } catch (const Evicted& error) {
              return failure(410, error);
            } catch (const GenerationError& error) {
              return failure(422, error);
            } catch (const Busy& error) {
              return failure(429, error);
            } catch (const std::exception& error) {
              return failure(500, error);
            }
          }};
}

}  // namespace

void serve(const Options& options, const std::function<void(int port)>& ready) {
  Api api(options);
  std::vector<Route> routes{
      api_route("catalogue", api, &Api::catalogue), api_route("watch", api, &Api::watch),
      api_route("cancel", api, &Api::cancel),       api_route("run", api, &Api::run),
      api_route("picture", api, &Api::picture),     api_route("thumbnail", api, &Api::thumbnail),
      api_route("cell", api, &Api::cell),           api_route("metrics", api, &Api::metrics),
      api_route("times", api, &Api::times),         api_route("download", api, &Api::download)};
  for (const EmbeddedFile& file : preview_page()) routes.push_back(file_route(file));
  serve_http(options.port, routes, ready);
}

}  // namespace preview
}  // namespace mapstage
