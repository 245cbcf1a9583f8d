// What module_loader.cpp looks for, where the server is a module of its own.
#include <boost/config.hpp>

#include "http.hpp"

extern "C" BOOST_SYMBOL_EXPORT void mapstage_serve_http(
    int port, const std::vector<mapstage::preview::Route>& routes,
    const std::function<void(int)>& ready) {
  mapstage::preview::serve_http(port, routes, ready);
}
