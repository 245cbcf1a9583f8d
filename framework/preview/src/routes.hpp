// Which address leads to which request, for the preview's server and for the playground.
#pragma once

#include "api.hpp"

namespace mapstage::preview {

/// The route /api/NAME. What `answer` throws becomes a reply with a status to match.
Route api_route(const std::string& name, std::function<Reply(const Value&)> answer);

std::vector<Route> api_routes(Api& api);

}  // namespace mapstage::preview
