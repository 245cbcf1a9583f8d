// A web server for this computer's own browser, which knows nothing of maps.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace mapstage::preview {

struct Reply {
  std::string type;
  std::string body;
  int status = 200;
};

struct Route {
  enum Method { get, post };
  Method method;
  std::string path;
  /// Gets the request's body. Called on many threads at once.
  std::function<Reply(const std::string&)> answer;
};

/// Listens on loopback until the process ends, and refuses requests that other sites make.
void serve_http(int port, const std::vector<Route>& routes, const std::function<void(int)>& ready);

}  // namespace mapstage::preview
