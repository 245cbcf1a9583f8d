// Which address leads where.
#include "mapstage/preview.hpp"

#include "mapstage/embedded.hpp"
#include "mapstage/json.hpp"
#include "studio.hpp"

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

Route api_route(const std::string& name, Studio& studio, Reply (Studio::*answer)(const Value&)) {
  return {Route::post, "/api/" + name, [&studio, answer](const std::string& body) {
            const auto failure = [](int status, const std::exception& error) {
              return Reply{"text/plain; charset=utf-8", std::string(error.what()) + "\n", status};
            };
            try {
              return (studio.*answer)(parse_json(body, "the request"));
            } catch (const ConfigError& error) {
              return failure(400, error);
            } catch (const Cancelled& error) {
              return failure(409, error);
            } catch (const Forgotten& error) {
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
  Studio studio(options);
  std::vector<Route> routes{api_route("catalogue", studio, &Studio::catalogue),
                            api_route("watch", studio, &Studio::watch),
                            api_route("cancel", studio, &Studio::cancel),
                            api_route("run", studio, &Studio::run),
                            api_route("picture", studio, &Studio::picture),
                            api_route("thumbnail", studio, &Studio::thumbnail),
                            api_route("cell", studio, &Studio::cell),
                            api_route("metrics", studio, &Studio::metrics),
                            api_route("download", studio, &Studio::download)};
  for (const EmbeddedFile& file : preview_page()) routes.push_back(file_route(file));
  serve_http(options.port, routes, ready);
}

}  // namespace preview
}  // namespace mapstage
