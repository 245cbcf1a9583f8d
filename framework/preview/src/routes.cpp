#include "routes.hpp"

#include "mapstage/json.hpp"

namespace mapstage::preview {

Route api_route(const std::string& name, std::function<Reply(const Value&)> answer) {
  return {Route::post, "/api/" + name, [answer = std::move(answer)](const std::string& body) {
            const auto failure = [](int status, const std::exception& error) {
              return Reply{"text/plain; charset=utf-8", std::string(error.what()) + "\n", status};
            };
            try {
              return answer(parse_json(body, "the request"));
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

std::vector<Route> api_routes(Api& api) {
  const auto route = [&](const std::string& name, Reply (Api::*answer)(const Value&)) {
    return api_route(name, [&api, answer](const Value& request) { return (api.*answer)(request); });
  };
  return {route("catalogue", &Api::catalogue), route("watch", &Api::watch),
          route("cancel", &Api::cancel),       route("run", &Api::run),
          route("picture", &Api::picture),     route("thumbnail", &Api::thumbnail),
          route("cell", &Api::cell),           route("metrics", &Api::metrics),
          route("times", &Api::times),         route("download", &Api::download),
          route("select", &Api::select),       route("levels", &Api::levels),
          route("condition", &Api::condition)};
}

}  // namespace mapstage::preview
