// Stands in for server.cpp where that is a module of its own. CMakeLists.txt says when and why.
#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>

#include "http.hpp"
#include "mapstage/files.hpp"

namespace mapstage::preview {

void serve_http(int port, const std::vector<Route>& routes, const std::function<void(int)>& ready) {
  const std::filesystem::path file =
      (boost::dll::program_location().parent_path() / MAPSTAGE_HTTP_MODULE).lexically_normal();
  // Static, so that it outlives an exception that its code throws.
  static boost::dll::shared_library server;
  std::error_code error;
  server.load(file, error);
  if (error) {
    throw std::runtime_error(
        "cannot load " + utf8_path(file) +
        ": the preview needs that file and the cpp-httplib library. Install "
        "Mapstage with cmake --install, or use a link to the program, not a copy");
  }
  server.get<decltype(serve_http)>("mapstage_serve_http")(port, routes, ready);
}

}  // namespace mapstage::preview
