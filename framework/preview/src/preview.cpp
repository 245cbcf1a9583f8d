// The page and its requests, served by the program.
#include "mapstage/preview.hpp"

#include "mapstage/embedded.hpp"
#include "routes.hpp"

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

}  // namespace

void serve(const Options& options, const std::function<void(int port)>& ready) {
  Api api(options);
  std::vector<Route> routes = api_routes(api);
  for (const EmbeddedFile& file : preview_page()) routes.push_back(file_route(file));
  serve_http(options.port, routes, ready);
}

}  // namespace preview
}  // namespace mapstage
