// The functions of mapstage.h that need the built-in stages, or the loader of plugins.
#include "mapstage/mapstage.hpp"
#include "src/handles.hpp"

#if __has_include("mapstage/plugins.hpp")
#include "mapstage/plugins.hpp"
#endif

using namespace mapstage;
using namespace mapstage::c;

const char* mapstage_version() { return version().data(); }

mapstage_status mapstage_registry_new(mapstage_registry** registry) {
  return guarded([&] {
    mapstage_registry*& result = given(registry, "registry");
    result = new mapstage_registry{{Handle::Type::registry}, {builtin_registry()}};
  });
}

mapstage_status mapstage_load_plugin(mapstage_registry* registry, const char* path) {
  return guarded([&] {
    [[maybe_unused]] Registry& own = given(registry, "registry").stock.registry;
    const std::string file(given_text(path, "path"));
#if __has_include("mapstage/plugins.hpp")
    load_plugins(own, {file});
#else
    throw ConfigError("this build loads no plugins", Location::in(file));
#endif
  });
}
